//! The manual's links and pictures.

use std::path::Path;

use crate::pages::{Page, pages};
use crate::workspace::root;

#[test]
fn every_link_leads_to_a_file_and_its_heading() {
    let mut broken = Vec::new();
    for page in pages() {
        for link in links(&page).into_iter().filter(|link| !link.contains("://")) {
            if !leads_somewhere(&page, link) {
                broken.push(format!("{}: {link}", page.path));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}

#[test]
fn the_readme_links_to_every_page() {
    let readme = Page::read("README.md");
    let linked = links(&readme);
    for page in pages().iter().filter(|page| page.path != readme.path) {
        assert!(linked.contains(&page.path.as_str()), "{}", page.path);
    }
}

fn links(page: &Page) -> Vec<&str> {
    let mut links = Vec::new();
    for line in page.prose() {
        for (opening, closing) in [("](", ')'), ("<img src=\"", '"')] {
            links.extend(line.split(opening).skip(1).filter_map(|rest| rest.split(closing).next()));
        }
    }
    links
}

fn leads_somewhere(page: &Page, link: &str) -> bool {
    let (file, fragment) = link.split_once('#').unwrap_or((link, ""));
    let path = match file {
        "" => page.path.clone(),
        _ => Path::new(&page.path).with_file_name(file).display().to_string(),
    };
    root().join(&path).exists()
        && (fragment.is_empty() || Page::read(&path).headings().any(|it| anchor(it) == fragment))
}

/// The fragment that code hosts give a heading.
fn anchor(heading: &str) -> String {
    let is_kept = |letter: &char| letter.is_alphanumeric() || " -_".contains(*letter);
    heading.to_lowercase().chars().filter(is_kept).collect::<String>().replace(' ', "-")
}
