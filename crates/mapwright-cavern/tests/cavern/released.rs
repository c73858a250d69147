//! Files of the first release keep their meaning.

use mapwright_cavern::{Biome, Difficulty, Level, Settings};

#[test]
fn a_released_settings_file_reads_the_same() {
    let expected = Settings::default()
        .seed(7)
        .biome(Biome::Rock)
        .size(60)
        .difficulty(Difficulty::Hard)
        .monsters(true)
        .slugs(true)
        .limited_air(true)
        .caves(20)
        .largest_cave(18)
        .oblongness(4)
        .best_loops(2)
        .random_loops(3)
        .hall_angle(40.0)
        .cave_lumpiness(0.6)
        .hall_lumpiness(0.7)
        .water_plans(6)
        .water_lakes(2)
        .lava_plans(3)
        .lava_lakes(1)
        .erosion_plans(4)
        .unusual_starts(2.0)
        .unusual_caves(1.5)
        .centrality(0.5)
        .favour("trove")
        .favour("island")
        .ban("plug")
        .force("outpost")
        .force("strays")
        .cave_crystals(0.2)
        .far_cave_crystals(0.8)
        .cave_ore(1.2)
        .far_cave_ore(0.9)
        .hall_crystals(0.1)
        .hall_ore(0.15)
        .seam_chance(0.1)
        .recharge_chance(0.2)
        .goal_share(0.25)
        .monster_rate(0.5)
        .far_monster_rate(2.0)
        .wave_size(2)
        .far_wave_size(6)
        .most_monsters(12)
        .wave_pause(30)
        .slug_hole_chance(0.3)
        .cave_landslides(0.3)
        .hall_landslides(0.6)
        .fastest_landslide(30)
        .slowest_landslide(120)
        .air_margin(2.5)
        .height_spread(300)
        .height_fidelity(0.8)
        .cave_slope(50)
        .hall_slope(80)
        .void_slope(120);
    assert_eq!(Settings::parse(include_str!("../released/every-setting.toml")).unwrap(), expected);
}

#[test]
fn a_released_level_is_written_back_and_judged_the_same() {
    let text = include_str!("../released/small.dat");
    let level = Level::parse(text).unwrap();
    let report = level.check();
    assert_eq!(level.to_string(), text);
    assert!(report.findings().is_empty() && report.is_winnable());
    assert_eq!((report.reachable_crystals(), report.reachable_ore()), (25, 120));
}
