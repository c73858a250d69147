//! The set pieces that lie further on. To add one, give it a file and a line here.

super::roster! {
    fault_line,
    back_door,
    mother_lode,
    trove,
    strays,
    slug_warren,
    ghost_base,
    sleeping_giant,
    relay,
    fissure,
}
