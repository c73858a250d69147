//! The limits that each reader is given.

use mapwright::{automap, border, cavern, grammar, metarule, ran, render, tmx};

pub(crate) fn tmx() -> tmx::Limits {
    tmx::Limits::default()
}

pub(crate) fn automap() -> automap::Limits {
    automap::Limits::default()
}

pub(crate) fn ran() -> ran::Limits {
    ran::Limits::default()
}

pub(crate) fn grammar() -> grammar::Limits {
    grammar::Limits::default()
}

pub(crate) fn border() -> border::Limits {
    border::Limits::default()
}

pub(crate) fn cavern() -> cavern::Limits {
    cavern::Limits::default()
}

pub(crate) fn metarule() -> metarule::Limits {
    metarule::Limits::default()
}

pub(crate) fn render() -> render::Limits {
    render::Limits::default()
}
