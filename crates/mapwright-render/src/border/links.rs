//! The images that an SVG map links to.
//!
//! A map may come from a stranger, and what it links to ends up in a picture that may be published.
//! So a link reaches only ordinary files, in or below the map's folder and the allowed ones.
//!
//! usvg asks for images through a callback that must be `Sync`, which a `Files` need not be. So they
//! are all read first, and one that failed gets its warning only if the drawing asks for it.

use std::collections::{BTreeSet, HashMap};
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex};

use mapwright_source::{Diagnostic, Files, ImageSize};
use resvg::usvg::roxmltree::Document;
use resvg::usvg::{self, ImageHrefResolver, ImageKind};

use super::options::ReadOptions;
use crate::{codes, svg};

#[derive(Clone)]
enum Target {
    Read(Arc<Vec<u8>>),
    Unreadable,
    Outside,
}

pub(super) struct Links {
    /// By the text of each link.
    targets: HashMap<String, Target>,
    missed: Mutex<BTreeSet<String>>,
}

impl Links {
    pub(super) fn read(
        files: &dyn Files,
        map: &Path,
        xml: &Document,
        options: &ReadOptions,
    ) -> Self {
        let own_folder = map.parent().unwrap_or(Path::new(""));
        let mut folders = Vec::new();
        for folder in options.link_folders.iter().map(PathBuf::as_path).chain([own_folder]) {
            folders.extend([files.absolute(folder), files.identity(folder)]);
        }
        let is_allowed = |path: &Path| folders.iter().any(|folder| is_within(path, folder));
        let mut by_file = HashMap::new();
        let mut target = |path: &Path| {
            // The spelling is judged first: on Windows, to look at `//host/share` is to call the host.
            if !is_allowed(&files.absolute(path)) {
                return Target::Outside;
            }
            let file = files.identity(path);
            if !is_allowed(&file) {
                return Target::Outside;
            }
            by_file.entry(file).or_insert_with(|| read_ordinary(files, path, options)).clone()
        };
        let mut targets = HashMap::new();
        for link in svg::image_links(xml) {
            targets.insert(link.to_owned(), target(&files.resolve(map, &link.replace("%20", " "))));
        }
        Self { targets, missed: Mutex::default() }
    }

    pub(super) fn resolve(&self, link: &str, options: &usvg::Options) -> Option<ImageKind> {
        let mut image = None;
        if let Some(Target::Read(file)) = self.targets.get(link) {
            // Plain text makes usvg tell the format from the content. As in a browser, a linked
            // picture cannot link to further files.
            let decode = ImageHrefResolver::default_data_resolver();
            image = decode("text/plain", file.clone(), options, &svg::closed_resolvers());
        }
        if image.is_none()
            && let Ok(mut missed) = self.missed.lock()
        {
            missed.insert(link.to_owned());
        }
        image
    }

    pub(super) fn warnings(self) -> Vec<Diagnostic> {
        let warning = |link: String| match self.targets.get(&link) {
            Some(Target::Outside) => {
                let message =
                    format!("the map's image {link} is outside its folder, and is left out");
                Diagnostic::warning(codes::OUTSIDE_LINK, message)
                    .with_help("`ReadOptions::allow_links_in` allows another folder")
            }
            _ => {
                let message = format!("the map's image {link} cannot be read, and is left out");
                Diagnostic::warning(codes::MISSING_IMAGE, message)
            }
        };
        self.missed.into_inner().unwrap_or_default().into_iter().map(warning).collect()
    }
}

/// In a store without a root the folder may be empty, which is also a prefix of `../a` and `/a`.
fn is_within(path: &Path, folder: &Path) -> bool {
    let is_name = |part| matches!(part, Component::Normal(_));
    path.strip_prefix(folder).is_ok_and(|rest| rest.components().all(is_name))
}

fn read_ordinary(files: &dyn Files, path: &Path, options: &ReadOptions) -> Target {
    // The disk calls a pipe or a device missing, without opening it. To read one might never end.
    if files.image_size(path) == ImageSize::Missing {
        return Target::Unreadable;
    }
    options.limits.read(files, path).map_or(Target::Unreadable, |file| Target::Read(Arc::new(file)))
}
