use mapwright_cavern::{Material, Objective, Tile};

use super::*;

fn wanted_building(game: &Game) -> String {
    let wanted = game.level.objectives().iter().find_map(|objective| match objective {
        Objective::Build { building, .. } => Some(building.class_name()),
        _ => None,
    });
    format!("{}.new", wanted.unwrap())
}

#[test]
fn a_calm_fresh_start_runs_no_command() {
    for (mut game, home) in with("fresh-start", calm()) {
        game.wait(600);
        assert_eq!((wave(&mut game, &home), game.log.len()), (0, 0));
    }
}

#[test]
fn wanderers_meet_no_wave_until_they_have_power() {
    for (mut game, camp) in with("wanderers", dangerous()) {
        game.wait(400);
        assert_eq!(wave(&mut game, &camp), 0);
        game.fire("BuildingPowerStation_C.new");
        assert!(wave(&mut game, &camp) > 0);
    }
}

#[test]
fn an_outpost_is_praised_once_for_growing() {
    for (mut game, _) in with("outpost", calm()) {
        let built = wanted_building(&game);
        game.fire(&built);
        game.fire(&built);
        assert_eq!(game.count("msg"), 1);
    }
}

#[test]
fn wreckage_meets_no_wave_until_it_is_rebuilt() {
    for (mut game, base) in with("wreckage", dangerous()) {
        game.wait(400);
        assert_eq!(wave(&mut game, &base), 0);
        game.fire(&wanted_building(&game));
        assert!(wave(&mut game, &base) > 0);
    }
}

#[test]
fn temptation_shows_its_vault_once_and_wakes_to_mining_and_fighting() {
    for (mut game, home) in with("temptation", dangerous()) {
        game.wait(400);
        assert_eq!((game.count("pan"), wave(&mut game, &home)), (2, 0));
        let seams =
            game.level.tiles().filter(|tile| tile.1 == Tile::CRYSTAL_SEAM).map(|tile| tile.0);
        seams.take(3).collect::<Vec<_>>().into_iter().for_each(|seam| game.drill(seam));
        game.wait(1);
        assert_eq!(game.count("emerge"), 3);
        game.fire_all("Monster_C.dead");
        game.fire_all("Monster_C.dead");
        assert_eq!(game.count("emerge"), 5);
        assert!(wave(&mut game, &home) > 0);
    }
}

#[test]
fn barren_ground_leaves_no_ore_in_rubble_and_asks_for_studs() {
    for (mut game, home) in with("barren-ground", calm()) {
        for &wall in &home.rings[home.rings.len() - 1] {
            game.drill(wall);
            assert_eq!(game.level.tile(wall), Some(Tile::BARREN_RUBBLE));
        }
        assert!(matches!(game.level.objectives(), [Objective::Resources { studs: 1.., .. }]));
    }
}

#[test]
fn a_flicker_takes_the_crystals_and_the_lights_and_gives_them_all_back() {
    for (mut game, base) in with("flicker", dangerous()) {
        game.set("crystals", 31.0);
        while game.disabled.is_empty() {
            game.wait(1);
            assert!(game.value("time") <= 300.0);
        }
        assert!(game.value("crystals") == 0.0 && game.disabled.contains("lights"));
        game.set("crystals", 9.0);
        game.wait(120);
        assert!(game.value("crystals") == 40.0 && game.disabled.is_empty());
        while game.disabled.is_empty() {
            game.wait(1);
            assert!(game.value("time") < 1000.0);
        }
        assert_eq!((game.count("disable"), wave(&mut game, &base)), (2, 0));
        game.wait(120);
        assert!(wave(&mut game, &base) > 0);
    }
}

#[test]
fn a_last_stand_bans_all_but_fences_and_warns_for_each_vital_part() {
    for (mut game, _) in with("last-stand", calm()) {
        game.fire_all(".hurt");
        game.fire_all(".hurt");
        let vital =
            game.level.units().iter().filter(|unit| unit.field("Essential") == Some("true"));
        assert_eq!(game.disabled.len(), 11);
        assert!(
            game.disabled
                .iter()
                .all(|class| class.starts_with("Building") && !class.contains("Fence"))
        );
        assert_eq!((vital.count(), game.count("msg")), (3, 3));
    }
}

#[test]
fn bad_air_bans_fences_and_sends_its_monsters_in_bouts() {
    for (mut game, base) in with("bad-air", dangerous().monster_rate(10.0)) {
        assert!(
            game.disabled.contains("BuildingElectricFence_C")
                && game.level.oxygen().unwrap().0 == 500.0
        );
        game.wait(305);
        assert_eq!((wave(&mut game, &base), game.count("emerge")), (0, 0));
        game.wait(30);
        assert!(game.count("emerge") > 0 && wave(&mut game, &base) > 0);
        game.wait(200);
        assert_eq!(wave(&mut game, &base), 0);
    }
}

#[test]
fn ferrymen_keep_coming_a_few_at_a_time_and_the_goal_can_be_dug_on_foot() {
    for (mut game, cave) in with("ferrymen", dangerous()) {
        assert_eq!(game.disabled.len(), 4);
        game.wait(400);
        assert_eq!(game.count("emerge"), 0);
        game.set("crystals", 5.0);
        game.wait(600);
        assert_eq!(game.count("emerge"), 4);
        let [Objective::Resources { crystals, .. }] = *game.level.objectives() else { panic!() };
        assert!(game.level.check().reachable_crystals() >= crystals.into());
        assert!(
            cave.rings[..4].concat().iter().map(|&at| game.level.crystals(at)).sum::<u32>() >= 200
        );
    }
}

#[test]
fn a_castaways_shore_turns_to_water() {
    for (mut game, lake) in with("castaway", calm()) {
        let water = |game: &Game| {
            game.level.tiles().filter(|tile| tile.1.material() == Material::Water).count()
        };
        let before = water(&game);
        lake.tiles().into_iter().for_each(|at| game.drill(at));
        assert!(water(&game) > before + 20);
    }
}
