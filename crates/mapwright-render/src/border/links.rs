//! The images that an SVG map links to.
//!
//! usvg asks for them through a callback that must be `Sync`, which a `Files` need not be. So they
//! are all read first, and one that failed gets its warning only if the drawing asks for it.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;
use std::sync::{Arc, Mutex};

use mapwright_source::{Diagnostic, Files};
use resvg::usvg::roxmltree::Document;
use resvg::usvg::{self, ImageHrefResolver, ImageKind};

use super::options::ReadOptions;
use crate::{codes, svg};

pub(super) struct Links {
    /// The files that could be read, by the text of their links.
    read: HashMap<String, Arc<Vec<u8>>>,
    missed: Mutex<BTreeSet<String>>,
}

impl Links {
    pub(super) fn read(
        files: &dyn Files,
        map: &Path,
        xml: &Document,
        options: &ReadOptions,
    ) -> Self {
        let mut by_file = HashMap::new();
        let mut read = HashMap::new();
        for link in svg::image_links(xml) {
            let path = files.resolve(map, &link.replace("%20", " "));
            let file = by_file
                .entry(files.identity(&path))
                .or_insert_with(|| options.limits.read(files, &path).ok().map(Arc::new));
            if let Some(file) = file {
                read.insert(link.to_owned(), file.clone());
            }
        }
        Self { read, missed: Mutex::default() }
    }

    pub(super) fn resolve(&self, link: &str, options: &usvg::Options) -> Option<ImageKind> {
        let image = self.read.get(link).and_then(|file| {
            // Plain text makes usvg tell the format from the content. As in a browser, a linked
            // picture cannot link to further files.
            let decode = ImageHrefResolver::default_data_resolver();
            decode("text/plain", file.clone(), options, &svg::closed_resolvers())
        });
        if image.is_none()
            && let Ok(mut missed) = self.missed.lock()
        {
            missed.insert(link.to_owned());
        }
        image
    }

    pub(super) fn warnings(self) -> Vec<Diagnostic> {
        let warning = |link| {
            let message = format!("the map's image {link} cannot be read, and is left out");
            Diagnostic::warning(codes::MISSING_IMAGE, message)
        };
        self.missed.into_inner().unwrap_or_default().into_iter().map(warning).collect()
    }
}
