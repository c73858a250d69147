//! Roads, rails and whatever else users define.

use std::collections::BTreeSet;
use std::fmt;
use std::sync::{Mutex, PoisonError};

use crate::display::debug_as_display;

/// Whether the traffic on a network has a direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum NetworkKind {
    /// The same in both directions, so the signs of its flags are dropped.
    Symmetrical,
    /// Directed: traffic runs from negative flags to positive ones.
    Asymmetrical,
    /// Directed, and its two directions can share a diagonal tile, which cannot be reversed.
    AvenueLike,
}

/// A network, such as a road or a highway ramp. None is predefined.
///
/// Two networks are equal if their names, kinds and handedness are, so one from a `.meta` file
/// equals its counterpart in Rust. [`networks!`](crate::networks) declares several at once.
///
/// ```
/// use mapwright_metarule::{Network, flags::WE};
///
/// const MIS: Network = Network::asymmetrical("Mis");
/// assert_eq!(MIS.with(WE).to_string(), "Mis~WE");
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Network {
    name: &'static str,
    kind: NetworkKind,
    handed: bool,
}

impl Network {
    /// A network that is the same in both directions.
    pub const fn symmetrical(name: &'static str) -> Self {
        Self { name, kind: NetworkKind::Symmetrical, handed: false }
    }

    /// A directed network.
    pub const fn asymmetrical(name: &'static str) -> Self {
        Self { name, kind: NetworkKind::Asymmetrical, handed: false }
    }

    /// A directed network with shared diagonals.
    pub const fn avenuelike(name: &'static str) -> Self {
        Self { name, kind: NetworkKind::AvenueLike, handed: false }
    }

    /// A network whose name is known only at run time.
    ///
    /// So that networks can be `Copy`, one copy of each distinct name stays in memory until the
    /// process ends. That goes for the networks of `.meta` files too.
    pub fn new(name: &str, kind: NetworkKind) -> Self {
        static NAMES: Mutex<BTreeSet<&'static str>> = Mutex::new(BTreeSet::new());
        let mut names = NAMES.lock().unwrap_or_else(PoisonError::into_inner);
        let name = names.get(name).copied().unwrap_or_else(|| String::from(name).leak());
        names.insert(name);
        Self { name, kind, handed: false }
    }

    /// This network with separate pieces for its left and right projection, like the turning-lane
    /// avenues of the Network Addon Mod. Rules name it unmarked; the resolver sees it marked.
    #[must_use]
    pub const fn handed(self) -> Self {
        Self { handed: true, ..self }
    }

    /// The name.
    pub const fn name(self) -> &'static str {
        self.name
    }

    /// The kind.
    pub const fn kind(self) -> NetworkKind {
        self.kind
    }

    /// Whether the signs of its flags count.
    pub const fn is_directed(self) -> bool {
        !matches!(self.kind, NetworkKind::Symmetrical)
    }

    /// Whether it is [`handed`](Self::handed).
    pub const fn is_handed(self) -> bool {
        self.handed
    }
}

impl fmt::Display for Network {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}

debug_as_display!(Network);
