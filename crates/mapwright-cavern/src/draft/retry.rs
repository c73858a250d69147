//! The reasons to give a layout up.

/// Why a layout was given up, and the setting that is most likely to blame.
#[derive(Clone, Debug, thiserror::Error)]
#[error("`{setting}` cannot be met: {reason}")]
pub(crate) struct Retry {
    pub(crate) setting: &'static str,
    pub(crate) reason: String,
}

impl Retry {
    pub(crate) fn new(setting: &'static str, reason: String) -> Self {
        Self { setting, reason }
    }

    pub(crate) fn no_room(what: &str) -> Self {
        NoRoom::new(what).into()
    }
}

/// A cave has turned out too small for something.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no room for {what}")]
pub struct NoRoom {
    what: String,
}

impl NoRoom {
    /// There is no room for `what`, such as "an island".
    pub fn new(what: &str) -> Self {
        Self { what: what.to_owned() }
    }
}

impl From<NoRoom> for Retry {
    fn from(cause: NoRoom) -> Self {
        Self::new("size", cause.to_string())
    }
}
