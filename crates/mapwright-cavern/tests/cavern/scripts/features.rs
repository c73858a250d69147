use mapwright_cavern::{Material, Tile};

use super::*;

fn solid(game: &Game, site: &Site) -> usize {
    site.rings[0].iter().filter(|&&at| game.level.tile(at) == Some(Tile::SOLID_ROCK)).count()
}

/// Discovers a site twice over, and returns the camera moves.
fn discover(game: &mut Game, site: &Site) -> usize {
    site.reveal(game);
    site.tiles().iter().for_each(|at| game.fire(&format!("change:{at}")));
    game.count("pan")
}

#[test]
fn a_fault_line_warns_after_traffic_and_opens_later() {
    for Scene { mut game, sites } in scenes(calm().unusual_starts(0.0).force("fault-line")) {
        let fault = sites.iter().find(|site| site.architect == "fault-line").unwrap();
        let closed = solid(&game, fault);
        game.wait(600);
        assert!(game.log.is_empty());
        let everywhere: Vec<Pos> = sites
            .iter()
            .filter(|site| site.is_cave)
            .flat_map(|site| site.rings[site.rings.len() - 1].clone())
            .collect();
        (0..40).for_each(|_| game.walk(&everywhere));
        game.wait(60);
        assert_eq!((game.count("shake"), solid(&game, fault)), (1, closed));
        game.wait(300);
        assert!(solid(&game, fault) + 2 <= closed && game.count("pan") == 1);
    }
}

#[test]
fn a_back_door_opens_only_from_both_ends() {
    for (mut game, door) in with("back-door", calm()) {
        let (closed, mut line) = (solid(&game, &door), door.rings[0].iter());
        while game.log.is_empty() {
            game.walk(&[*line.next().unwrap(); 2]);
        }
        game.wait(100);
        assert_eq!((game.count("msg"), solid(&game, &door)), (1, closed));
        game.walk(line.as_slice());
        game.wait(100);
        assert!(solid(&game, &door) + 2 <= closed && game.count("pan") == 1);
    }
}

#[test]
fn a_mother_lode_is_shown_once_and_is_well_guarded() {
    for (mut game, lode) in with("mother-lode", dangerous().wave_size(1).far_wave_size(1)) {
        assert_eq!(discover(&mut game, &lode), 1);
        assert!(wave(&mut game, &lode) >= 3);
    }
}

#[test]
fn a_trove_is_shown_only_if_it_would_win() {
    for (crystals, cutscenes) in [(0.0, 0), (500.0, 1)] {
        for (mut game, trove) in with("trove", calm().goal_share(0.8)) {
            game.set("crystals", crystals);
            assert_eq!(discover(&mut game, &trove), cutscenes);
        }
    }
}

#[test]
fn finding_the_strays_or_the_ghost_base_meets_the_objective_with_one_cutscene() {
    for name in ["strays", "ghost-base"] {
        for (mut game, site) in with(name, calm()) {
            game.wait(10);
            assert!(!game.has_met(name));
            assert_eq!(discover(&mut game, &site), 1);
            assert!(game.has_met(name));
        }
    }
}

#[test]
fn wanderers_cannot_build_until_they_find_the_ghost_base() {
    for Scene { mut game, sites } in scenes(calm().force("wanderers").force("ghost-base")) {
        assert!(game.disabled.contains("buildings"));
        sites.iter().find(|site| site.architect == "ghost-base").unwrap().reveal(&mut game);
        assert!(game.disabled.is_empty() && game.has_met("ghost-base"));
    }
}

#[test]
fn a_slug_warren_stirs_once_it_is_found_and_the_player_is_rich() {
    let mut forms = Vec::new();
    for (mut game, warren) in with("slug-warren", calm().slugs(true).slug_hole_chance(0.0)) {
        warren.reveal(&mut game);
        game.wait(400);
        game.walk(&warren.tiles());
        assert_eq!(game.value("slugs"), 0.0);
        let holes = warren
            .tiles()
            .iter()
            .filter(|&&at| game.level.tile(at) == Some(Tile::SLUG_HOLE))
            .count();
        game.set("crystals", 100.0);
        for _ in 0..2 {
            game.walk(&warren.tiles());
            game.wait(5);
            assert_eq!(game.count("emerge"), holes);
        }
        forms.push(warren.is_cave);
    }
    assert!(forms.contains(&true) && forms.contains(&false));
}

#[test]
fn a_sleeping_giant_rumbles_breaks_out_once_and_must_be_defeated() {
    for (mut game, cave) in with("sleeping-giant", dangerous()) {
        let lair = cave.rings[0][0];
        let walls = cave.rings[4].iter().filter(|&&at| !game.level.tile(at).unwrap().is_floor());
        let walls: Vec<Pos> = walls.copied().collect();
        walls[..5].iter().for_each(|&at| game.drill(at));
        game.wait(200);
        assert!(game.count("shake") == 2 && game.level.tile(lair).unwrap().is_hidden());
        walls[5..].iter().for_each(|&at| game.drill(at));
        game.wait(200);
        assert!(!game.level.tile(lair).unwrap().is_hidden());
        assert_eq!((game.count("pan"), game.has_met("sleeping-giant")), (1, false));
        game.fire_all("giant.dead");
        assert!(game.has_met("sleeping-giant"));
    }
}

#[test]
fn a_giant_that_walks_into_the_rock_is_not_beaten_until_its_brood_is() {
    for (mut game, _) in with("sleeping-giant", dangerous()) {
        game.set("lastcreature.hp", 150.0);
        game.fire_all("giant.dead");
        game.wait(300);
        for _ in 0..9 {
            game.fire_all("Monster_C.dead");
        }
        game.wait(1);
        assert!(!game.has_met("sleeping-giant") && game.count("emerge") >= 4);
        game.set("lastcreature.hp", 0.0);
        for _ in 0..4 {
            game.fire_all("Monster_C.dead");
        }
        game.wait(1);
        assert!(game.has_met("sleeping-giant"));
    }
}

#[test]
fn a_relay_counts_only_the_right_building_in_the_right_place() {
    for (mut game, site) in with("relay", calm()) {
        game.wait(30);
        let is_in_view = !game.level.tile(site.rings[0][0]).unwrap().is_hidden();
        assert_eq!((game.count("msg"), game.count("showarrow")), (1, usize::from(is_in_view)));
        assert_eq!((discover(&mut game, &site), game.count("showarrow")), (1, 1));
        let (inside, on_island) = (
            site.rings[0][0],
            site.tiles().iter().any(|&at| game.level.tile(at) == Some(Tile::LAVA)),
        );
        game.signal_from_building(".poweron", Pos::new(0, 0), 5, true);
        game.signal_from_building(".levelup", inside, 5, false);
        game.signal_from_building(".poweron", inside, if on_island { 0 } else { 4 }, true);
        assert!(!game.has_met("relay"));
        game.signal_from_building(".levelup", inside, 5, true);
        game.signal_from_building(".poweron", inside, 5, true);
        assert!(game.has_met("relay") && game.count("hidearrow") == 1);
    }
}

#[test]
fn a_fissure_erupts_under_traffic_into_ground_that_erodes() {
    for (mut game, cave) in with("fissure", calm()) {
        let lava = |game: &Game| {
            cave.tiles()
                .iter()
                .filter(|&&at| game.level.tile(at).unwrap().material() == Material::Lava)
                .count()
        };
        game.wait(300);
        assert_eq!(lava(&game), 0);
        (0..50).for_each(|_| game.walk(&cave.rings[cave.rings.len() - 1]));
        game.wait(200);
        assert!(lava(&game) >= 5 && game.count("pan") == 1);
        let eroding = game.level.erosion().iter().flat_map(|line| line.tiles());
        assert!(eroding.filter(|at| cave.tiles().contains(at)).count() >= 20);
    }
}
