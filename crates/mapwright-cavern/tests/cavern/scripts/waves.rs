use super::*;

fn far_cave(sites: &[Site]) -> &Site {
    sites.iter().filter(|site| site.is_cave).max_by_key(|site| site.hops).unwrap()
}

fn plain() -> Settings {
    dangerous().force("fresh-start")
}

#[test]
fn a_cave_arms_on_discovery_fires_on_a_crossing_and_then_rests() {
    let mut armed_by_discovery = 0;
    for Scene { mut game, sites } in scenes(plain()) {
        let cave = far_cave(&sites);
        assert_eq!(wave(&mut game, cave), 0);
        cave.reveal(&mut game);
        armed_by_discovery += usize::from(wave(&mut game, cave) > 0);
        assert_eq!(wave(&mut game, cave), 0);
        game.wait(600);
        assert!(wave(&mut game, cave) > 0);
    }
    assert_eq!(armed_by_discovery, 6);
}

#[test]
fn waves_never_take_the_monsters_past_their_limit() {
    for Scene { mut game, sites } in scenes(plain().most_monsters(7)) {
        game.set("crystals", 20.0);
        for site in &sites {
            site.reveal(&mut game);
            game.walk(&site.tiles());
        }
        assert!((1.0..=7.0).contains(&game.value("monsters")));
    }
}

#[test]
fn only_summoned_monsters_count_towards_the_limit_and_each_death_makes_room() {
    let single = plain().most_monsters(1).wave_size(1).far_wave_size(1);
    for Scene { mut game, sites } in scenes(single) {
        let cave = far_cave(&sites);
        // The game's own count, which sleepers may be part of.
        game.set("monsters", 50.0);
        cave.reveal(&mut game);
        for (deaths, emerged) in [(0, 1), (0, 1), (3, 2), (0, 2)] {
            for _ in 0..deaths {
                game.fire_all("Monster_C.dead");
            }
            game.wait(100);
            game.walk(&cave.tiles());
            assert_eq!(game.count("emerge"), emerged);
        }
    }
}

#[test]
fn no_wave_follows_another_within_the_pause() {
    for Scene { mut game, sites } in scenes(plain().wave_pause(100)) {
        for site in &sites {
            site.reveal(&mut game);
        }
        let waves = |game: &mut Game| sites.iter().filter(|site| wave(game, site) > 0).count();
        assert_eq!(waves(&mut game), 1);
        game.wait(99);
        assert_eq!(waves(&mut game), 0);
        game.wait(1);
        assert_eq!(waves(&mut game), 1);
    }
}

#[test]
fn the_base_is_spared_while_the_player_is_poor_or_short_of_air() {
    for (mut game, home) in with("fresh-start", dangerous().limited_air(true)) {
        game.wait(400);
        game.walk(&home.tiles());
        assert_eq!(game.count("emerge"), 0);
        game.set("air", 100.0);
        assert_eq!(wave(&mut game, &home), 0);
        game.set("air", 2000.0);
        assert!(wave(&mut game, &home) > 0);
    }
}

#[test]
fn slugs_come_only_for_crystals() {
    for Scene { mut game, sites } in scenes(calm().slugs(true).force("fresh-start")) {
        for site in &sites {
            site.reveal(&mut game);
        }
        game.wait(400);
        for site in &sites {
            game.walk(&site.tiles());
        }
        assert_eq!(game.value("slugs"), 0.0);
        game.set("crystals", 20.0);
        for site in &sites {
            game.walk(&site.tiles());
        }
        assert!((1.0..=4.0).contains(&game.value("slugs")));
    }
}
