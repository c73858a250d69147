//! The predefined flags.
//!
//! The letters follow the traffic: `WE` enters in the west and leaves in the east. `C` is the
//! centre of the tile, where a stub ends or starts.

#![allow(non_upper_case_globals, reason = "the names are those of the .meta format")]

use super::edges::Flags;

macro_rules! named_flags {
    ($($name:ident = ($w:literal, $n:literal, $e:literal, $s:literal);)*) => {
        $(
            #[doc = concat!("`(", $w, ",", $n, ",", $e, ",", $s, ")`")]
            pub const $name: Flags = Flags::new($w, $n, $e, $s);
        )*
        pub(crate) const NAMED: &[(&str, Flags)] = &[$((stringify!($name), $name)),*];
    };
}

named_flags! {
    WE = (-2, 0, 2, 0);   NS = (0, -2, 0, 2);   EW = (2, 0, -2, 0);   SN = (0, 2, 0, -2);
    WC = (-2, 0, 0, 0);   NC = (0, -2, 0, 0);   EC = (0, 0, -2, 0);   SC = (0, 0, 0, -2);
    CW = (2, 0, 0, 0);    CN = (0, 2, 0, 0);    CE = (0, 0, 2, 0);    CS = (0, 0, 0, 2);
    ES = (0, 0, -1, 3);   SW = (3, 0, 0, -1);   WN = (-1, 3, 0, 0);   NE = (0, -1, 3, 0);
    SE = (0, 0, 1, -3);   WS = (-3, 0, 0, 1);   NW = (1, -3, 0, 0);   EN = (0, 1, -3, 0);
    ESC = (0, 0, -1, 0);  SWC = (0, 0, 0, -1);  WNC = (-1, 0, 0, 0);  NEC = (0, -1, 0, 0);
    CSE = (0, 0, 1, 0);   CWS = (0, 0, 0, 1);   CNW = (1, 0, 0, 0);   CEN = (0, 1, 0, 0);
    SEC = (0, 0, 0, -3);  WSC = (-3, 0, 0, 0);  NWC = (0, -3, 0, 0);  ENC = (0, 0, -3, 0);
    CES = (0, 0, 0, 3);   CSW = (3, 0, 0, 0);   CWN = (0, 3, 0, 0);   CNE = (0, 0, 3, 0);
    SharedDiagLeft = (-3, 1, -3, 1);
    SharedDiagRight = (1, -3, 1, -3);
}
