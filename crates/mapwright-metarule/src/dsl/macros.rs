//! The syntax that Rust's operators cannot express.

/// Writes a segment, a tile or a rule as in a `.meta` file.
///
/// | Written | Means |
/// |---|---|
/// | `n~F`, `n~(0,-2,0,+2)` | [`n.with(F)`](crate::Network::with) |
/// | `n~F~G` | [`n.with_both(F, G)`](crate::Network::with_both) |
/// | `(a ~> b)~F` | [`a.to(b).with(F)`](crate::Network::to) |
/// | `%` | [`Place::SAME`](crate::Place::SAME) |
/// | `0`, as the last two tiles | [`Place::PREVENT`](crate::Place::PREVENT) |
/// | `IdTile(id,1,0,group)`, `IdTile(id,R1F0,group)` | [`IdTile::new`](crate::IdTile::new) |
///
/// All else is ordinary Rust, `&` and `|` included. So networks, flags and tiles can come from
/// constants, variables and functions, and methods are called as usual. Flags, or a network before
/// `~>`, need braces if they are more than one name.
///
/// A variable beside `&`, `|` or `*` is only borrowed, so a tile can be used again. The arguments of
/// a function are moved as usual.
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
/// let twice = meta!(tile | tile * R2F0 | 0 | 0);
/// assert_eq!(twice.tiles()[0], tile);
///
/// let road = meta!(IdTile(0x00004B00, 1, 0, (Dirtroad~WE).symmetries()));
/// assert_eq!(road, IdTile::new(0x00004B00, R1F0, Dih2A));
/// # Ok::<(), mapwright_metarule::Error>(())
/// ```
#[macro_export]
macro_rules! meta {
    ($($written:tt)+) => { $crate::__meta!([] start $($written)+) };
}

/// Moves what is written into the brackets, a step at a time, as Rust. The word after the brackets
/// says whether the rest is at the `start` of an operand or `within` one.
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
    (@borrow $($variable:tt)+) => {{
        #[allow(unreachable_code)]
        let operand = match $crate::__Operand::new(&$($variable)+).copy() {
            ::core::option::Option::Some(copy) => copy,
            ::core::option::Option::None => {
                $crate::__Operand::new(&$($variable)+).before_move();
                $($variable)+
            }
        };
        operand
    }};
    ([$($done:tt)*] $at:ident) => { ($($done)*) };

    // A variable, perhaps with fields, beside an operator. Alone it may be part of a constant.
    ([] start $name:ident $([$($index:tt)*])* $(. $field:tt $([$($inner:tt)*])*)*) => {
        $name $([$($index)*])* $(. $field $([$($inner)*])*)*
    };
    ([$($done:tt)*] start $name:ident $([$($index:tt)*])* $(. $field:tt $([$($inner:tt)*])*)* $(| $($rest:tt)*)?) => {
        $crate::__meta!([
            $($done)* $crate::__meta!(@borrow $name $([$($index)*])* $(. $field $([$($inner)*])*)*)
        ] within $(| $($rest)*)?)
    };
    ([$($done:tt)*] start $name:ident $([$($index:tt)*])* $(. $field:tt $([$($inner:tt)*])*)* & $($rest:tt)*) => {
        $crate::__meta!([
            $($done)* $crate::__meta!(@borrow $name $([$($index)*])* $(. $field $([$($inner)*])*)*) &
        ] start $($rest)*)
    };
    ([$($done:tt)*] start $name:ident $([$($index:tt)*])* $(. $field:tt $([$($inner:tt)*])*)* * $($rest:tt)*) => {
        $crate::__meta!([
            $($done)* $crate::__meta!(@borrow $name $([$($index)*])* $(. $field $([$($inner)*])*)*) *
        ] within $($rest)*)
    };
    ([$($done:tt)*] start ($name:ident $(. $field:tt)* & $($inner:tt)+) $($rest:tt)*) => {
        $crate::__meta!([$($done)* $crate::meta!($name $(. $field)* & $($inner)+)] within $($rest)*)
    };
    ([$($done:tt)*] start ($name:ident $(. $field:tt)* * $($inner:tt)+) $($rest:tt)*) => {
        $crate::__meta!([$($done)* $crate::meta!($name $(. $field)* * $($inner)+)] within $($rest)*)
    };
    ([$($done:tt)*] start % $($rest:tt)*) => {
        $crate::__meta!([$($done)* $crate::Place::SAME] within $($rest)*)
    };
    ([$($done:tt)*] within | 0 | 0) => {
        ($($done)* | $crate::Place::PREVENT | $crate::Place::PREVENT)
    };
    ([$($done:tt)*] within | $($rest:tt)*) => { $crate::__meta!([$($done)* |] start $($rest)*) };
    ([$($done:tt)*] within & $($rest:tt)*) => { $crate::__meta!([$($done)* &] start $($rest)*) };

    ([$($done:tt)*] $at:ident ($before:tt ~> $after:expr) $($rest:tt)*) => {
        $crate::__meta!([$($done)* $crate::__meta!(@value $before).to($after)] within $($rest)*)
    };
    ([$($done:tt)*] $at:ident ~ $first:tt ~ $second:tt $($rest:tt)*) => {
        $crate::__meta!([
            $($done)* .with_both($crate::__meta!(@flags $first), $crate::__meta!(@flags $second))
        ] within $($rest)*)
    };
    ([$($done:tt)*] $at:ident ~ $flags:tt $($rest:tt)*) => {
        $crate::__meta!([$($done)* .with($crate::__meta!(@flags $flags))] within $($rest)*)
    };
    ([$($done:tt)*] $at:ident { $value:expr } ~ $($rest:tt)*) => {
        $crate::__meta!([$($done)* ($value)] within ~ $($rest)*)
    };
    ([$($done:tt)*] $at:ident IdTile($($arguments:tt)+) $($rest:tt)*) => {
        $crate::__meta!([$($done)* $crate::__meta!(@id_tile $($arguments)+)] within $($rest)*)
    };
    ([$($done:tt)*] $at:ident $function:ident ($network:tt ~ $($inner:tt)+) $($rest:tt)*) => {
        $crate::__meta!([$($done)* $function($crate::meta!($network ~ $($inner)+))] within $($rest)*)
    };
    ([$($done:tt)*] $at:ident ($network:tt ~ $($inner:tt)+) $($rest:tt)*) => {
        $crate::__meta!([$($done)* $crate::meta!($network ~ $($inner)+)] within $($rest)*)
    };
    ([$($done:tt)*] $at:ident $rust:tt $($rest:tt)*) => {
        $crate::__meta!([$($done)* $rust] within $($rest)*)
    };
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
