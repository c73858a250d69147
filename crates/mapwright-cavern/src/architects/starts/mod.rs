//! The ways in which a level can begin. To add one, give it a file and a line here.

super::roster! {
    fresh_start,
    wanderers,
    outpost,
    wreckage,
    temptation,
    barren_ground,
    flicker,
    last_stand,
    bad_air,
    ferrymen,
    castaway,
}
