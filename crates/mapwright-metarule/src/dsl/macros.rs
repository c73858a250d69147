//! The syntax that Rust's operators cannot express.

/// Writes a segment, a tile or a rule as in a `.meta` file.
///
/// | Written | Means |
/// |---|---|
/// | `n~F`, `n~(0,-2,0,+2)` | [`n.with(F)`](crate::Network::with) |
/// | `n~F~G` | [`n.with_both(F, G)`](crate::Network::with_both) |
/// | `(a ~> b)~F` | [`a.to(b).with(F)`](crate::Network::to) |
/// | `%` | [`Place::SAME`](crate::Place::SAME) |
/// | `IdTile(id,1,0,group)`, `IdTile(id,R1F0,group)` | [`IdTile::new`](crate::IdTile::new) |
///
/// All else is ordinary Rust, `&` and `|` included. So networks, flags and tiles can come from
/// constants, variables and functions, and methods are called as usual. Flags, or a network before
/// `~>`, need braces if they are more than one name.
///
/// ```
/// use mapwright_metarule::prelude::*;
///
/// networks! { Dirtroad, Rail: symmetrical; Mis, Rhw4: asymmetrical }
/// let (ramps, crossing) = ([Mis, Rhw4], meta!(Rail~NS));
/// let rule = meta!(ramps[1]~{Flags::new(-2, 0, 2, 0)} | (Dirtroad ~> ramps[1])~WE & crossing);
/// assert_eq!(rule.to_string(), "Rhw4~WE | (Dirtroad ~> Rhw4)~WE & Rail~NS");
///
/// let tile = meta!((Mis~WE).reverse()?.project_left()? & Rail~NS);
/// assert_eq!(tile.to_string(), "(Mis~EW).projectLeft & Rail~NS");
///
/// let road = meta!(IdTile(0x00004B00, 1, 0, (Dirtroad~WE).symmetries()));
/// assert_eq!(road, IdTile::new(0x00004B00, R1F0, Dih2A));
/// # Ok::<(), mapwright_metarule::Error>(())
/// ```
#[macro_export]
macro_rules! meta {
    ($($written:tt)+) => { $crate::__meta!([] $($written)+) };
}

/// Moves what is written into the brackets, a step at a time, as Rust.
#[doc(hidden)]
#[macro_export]
macro_rules! __meta {
    (@flags ($(+)? $w:expr, $(+)? $n:expr, $(+)? $e:expr, $(+)? $s:expr)) => {
        $crate::Flags::new($w, $n, $e, $s)
    };
    (@flags $flags:tt) => { $crate::__meta!(@value $flags) };
    (@value { $value:expr }) => { $value };
    (@value $value:expr) => { $value };
    (@id_tile $id:expr, $rotation:literal, $flip:literal, $($group:tt)+) => {
        $crate::IdTile::new(
            $id,
            const { $crate::Orientation::new($rotation, $flip).expect("0 to 3, then 0 or 1") },
            $crate::meta!($($group)+),
        )
    };
    (@id_tile $id:expr, $orientation:expr, $($group:tt)+) => {
        $crate::IdTile::new($id, $orientation, $crate::meta!($($group)+))
    };
    ([$($done:tt)*]) => { $($done)* };
    ([$($done:tt)*] ($before:tt ~> $after:expr) $($rest:tt)*) => {
        $crate::__meta!([$($done)* $crate::__meta!(@value $before).to($after)] $($rest)*)
    };
    ([$($done:tt)*] ~ $first:tt ~ $second:tt $($rest:tt)*) => {
        $crate::__meta!([
            $($done)* .with_both($crate::__meta!(@flags $first), $crate::__meta!(@flags $second))
        ] $($rest)*)
    };
    ([$($done:tt)*] ~ $flags:tt $($rest:tt)*) => {
        $crate::__meta!([$($done)* .with($crate::__meta!(@flags $flags))] $($rest)*)
    };
    ([$($done:tt)*] { $value:expr } ~ $($rest:tt)*) => {
        $crate::__meta!([$($done)* ($value)] ~ $($rest)*)
    };
    ([$($done:tt)*] % $($rest:tt)*) => {
        $crate::__meta!([$($done)* $crate::Place::SAME] $($rest)*)
    };
    ([$($done:tt)*] IdTile($($arguments:tt)+) $($rest:tt)*) => {
        $crate::__meta!([$($done)* $crate::__meta!(@id_tile $($arguments)+)] $($rest)*)
    };
    ([$($done:tt)*] $function:ident ($network:tt ~ $($inner:tt)+) $($rest:tt)*) => {
        $crate::__meta!([$($done)* $function($crate::meta!($network ~ $($inner)+))] $($rest)*)
    };
    ([$($done:tt)*] ($network:tt ~ $($inner:tt)+) $($rest:tt)*) => {
        $crate::__meta!([$($done)* $crate::meta!($network ~ $($inner)+)] $($rest)*)
    };
    ([$($done:tt)*] $rust:tt $($rest:tt)*) => { $crate::__meta!([$($done)* $rust] $($rest)*) };
}

/// Declares networks as constants, named as in a `.meta` file.
///
/// ```
/// mapwright_metarule::networks! {
///     Road, Rail: symmetrical;
///     pub Mis: asymmetrical;
///     Avenue: avenuelike;
///     Tla3: symmetrical handed;
/// }
/// assert_eq!(Mis.name(), "Mis");
/// assert!(Avenue.is_directed() && Tla3.is_handed());
/// ```
#[macro_export]
macro_rules! networks {
    (@group $visibility:vis, $sort:tt $($name:ident)+) => {$(
        #[doc = concat!("The network `", stringify!($name), "`.")]
        #[allow(non_upper_case_globals, dead_code)]
        $visibility const $name: $crate::Network = $crate::networks!(@one $name $sort);
    )+};
    (@one $name:ident [$kind:ident $($handed:ident)?]) => {
        $crate::Network::$kind(stringify!($name)) $(.$handed())?
    };
    ($($visibility:vis $($name:ident),+ : $kind:ident $($handed:ident)?);+ $(;)?) => {
        $($crate::networks!(@group $visibility, [$kind $($handed)?] $($name)+);)+
    };
}
