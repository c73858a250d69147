#![doc = include_str!("../README.md")]

#[cfg(feature = "automap")]
pub use mapwright_automap as automap;
#[cfg(feature = "border")]
pub use mapwright_border as border;
#[cfg(feature = "cavern")]
pub use mapwright_cavern as cavern;
#[cfg(feature = "grammar")]
pub use mapwright_grammar as grammar;
#[cfg(feature = "metarule")]
pub use mapwright_metarule as metarule;
#[cfg(feature = "ran")]
pub use mapwright_ran as ran;
#[cfg(feature = "render")]
pub use mapwright_render as render;
pub use mapwright_source as source;
#[cfg(feature = "tmx")]
pub use mapwright_tmx as tmx;

#[cfg(feature = "save")]
mod codes;
#[cfg(feature = "save")]
pub mod save;

#[cfg(all(feature = "cavern", feature = "tmx"))]
pub mod cavern_tmx;
