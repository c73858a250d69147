//! What the generator promises of its levels.

use std::collections::BTreeSet;

use mapwright_cavern::{
    Cavern, Difficulty, Level, Objective, Role, SettingKind, Settings, Step, Text, architects,
};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn caverns(settings: Settings, seeds: u64) -> impl Iterator<Item = Cavern> {
    (1..=seeds).map(move |seed| Cavern::generate(&settings.clone().seed(seed)).unwrap())
}

#[test]
fn a_seed_gives_the_same_bytes_on_every_platform() {
    let fnv = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3);
    let mut hash = 0;
    for mut level in caverns(Settings::default(), 20).map(Cavern::into_level) {
        // The comments hold the version.
        level.set_text(Text::Comments, "").unwrap();
        hash = level.to_bytes().into_iter().fold(hash, fnv);
    }
    // A deliberate change to the generator changes this number.
    assert_eq!(hash, 1_083_782_320_921_769_037);
}

#[test]
fn a_watcher_sees_all_32_steps_in_order_and_changes_nothing() {
    let (settings, mut seen) = (Settings::default().seed(3), Vec::new());
    let watched = Cavern::generate_watched(&settings, |now| {
        assert_eq!(now.level().is_some(), now.step() >= Step::Foundation);
        assert_eq!(now.plans().is_empty(), now.step() < Step::Negotiate);
        seen.push((now.step(), now.to_svg()));
    });
    assert!(seen.iter().map(|it| it.0).eq(Step::ALL.iter().copied()) && seen.len() == 32);
    assert_eq!(seen.iter().map(|it| &it.1).collect::<BTreeSet<_>>().len(), 32);
    assert_eq!(watched.unwrap().level(), Cavern::generate(&settings).unwrap().level());
}

#[test]
fn default_levels_are_varied_and_seldom_restart() {
    let all: Vec<Cavern> = caverns(Settings::default(), 400).collect();
    let count = |test: &dyn Fn(&Cavern) -> bool| all.iter().filter(|it| test(it)).count();
    let distinct = |text: fn(&Level) -> &str| {
        all.iter().map(|it| text(it.level())).collect::<BTreeSet<_>>().len()
    };
    assert!(count(&|cavern| cavern.restarts() > 0) < 8);
    assert!(count(&|cavern| cavern.set_pieces()[0] == "fresh-start") <= 180);
    assert!(
        count(&|it| matches!(
            it.level().objectives(),
            [Objective::Resources { ore: 0, studs: 0, .. }]
        )) <= 200
    );
    assert!(
        distinct(|it| it.name().unwrap()) >= 390 && distinct(|it| it.text(Text::Briefing)) == 400
    );
    for piece in architects().filter(|it| it.role() != Role::Terrain) {
        assert!(count(&|cavern| cavern.set_pieces().contains(&piece.name())) >= 4, "{piece:?}");
    }
}

#[test]
fn every_architect_can_be_forced() {
    assert_eq!(
        [Role::Start, Role::Feature]
            .map(|role| architects().filter(|it| it.role() == role).count()),
        [11, 10]
    );
    for (architect, seed) in architects().flat_map(|it| (1..=3).map(move |seed| (it.name(), seed)))
    {
        let mut placed = false;
        let cavern =
            Cavern::generate_watched(&Settings::default().seed(seed).force(architect), |now| {
                placed = now.plans().iter().any(|plan| plan.architect() == Some(architect));
            });
        assert!(
            cavern.unwrap().level().check().is_winnable() && placed,
            "{architect}, seed {seed}"
        );
    }
}

#[test]
fn forcing_a_lake_brings_a_fluid_and_several_dead_end_features_fit_together() {
    assert_eq!(caverns(Settings::default().force("island"), 12).count(), 12);
    let crowded = Settings::default().force("trove").force("strays").force("mother-lode");
    assert!(caverns(crowded, 10).all(|cavern| cavern.set_pieces().contains(&"strays")));
}

#[test]
fn favour_and_ban_move_the_odds() {
    let with = |settings| {
        caverns(settings, 25).filter(|cavern| cavern.set_pieces().contains(&"flicker")).count()
    };
    assert!(with(Settings::default().favour("flicker")) > 2 * with(Settings::default()));
    assert_eq!(with(Settings::default().favour("flicker").ban("flicker")), 0);
}

#[test]
fn difficulty_orders_monsters_hazards_goals_and_air() {
    let [easy, normal, hard] =
        [Difficulty::Easy, Difficulty::Normal, Difficulty::Hard].map(|difficulty| {
            let (mut sums, mut air) = ([0; 4], Vec::new());
            for level in
                caverns(Settings::default().difficulty(difficulty), 40).map(Cavern::into_level)
            {
                sums[0] += level.text(Text::Script).matches("Monster_C,").count();
                sums[1] += level.landslides().iter().map(|line| line.tiles().len()).sum::<usize>();
                sums[2] += level.erosion().iter().map(|line| line.tiles().len()).sum::<usize>();
                if let Some(&Objective::Resources { crystals, .. }) = level.objectives().last() {
                    sums[3] += crystals as usize;
                }
                air.extend(level.oxygen().map(|air| air.0));
            }
            (sums, air.iter().sum::<f64>() / air.len() as f64)
        });
    for (lower, higher) in [(easy, normal), (normal, hard)] {
        assert!(
            lower.0.iter().zip(higher.0).all(|(&low, high)| high * 10 > low * 11),
            "{lower:?} {higher:?}"
        );
        assert!(lower.1 > higher.1 * 1.2);
    }
}

#[test]
fn wealth_and_danger_leave_the_map_alone() {
    let floor =
        |cavern: Cavern| cavern.level().tiles().map(|tile| tile.1.is_floor()).collect::<Vec<_>>();
    let changed =
        Settings::default().cave_crystals(2.0).hall_landslides(0.1).height_spread(50).wave_size(5);
    assert!(caverns(changed, 10).map(floor).eq(caverns(Settings::default(), 10).map(floor)));
}

#[test]
fn ten_times_the_area_generates_without_a_restart() {
    let large = Cavern::generate(&Settings::default().seed(1).size(190)).unwrap();
    assert!(large.level().rows() > 170 && large.restarts() == 0);
}

/// Each setting is left alone, at an end of its range, or anywhere in it.
fn any_settings() -> impl Strategy<Value = Settings> {
    let rolls = prop::collection::vec((0..16u8, 0.0..1.0f64), Settings::describe().len());
    (any::<u64>(), rolls).prop_map(|(seed, rolls)| {
        let mut settings = Settings::default().seed(seed);
        for (setting, (how, roll)) in Settings::describe().iter().zip(rolls).filter(|it| it.1.0 < 5)
        {
            let words: Vec<&str> = match setting.kind() {
                SettingKind::Word(words) => words.to_vec(),
                SettingKind::Flag => vec!["true", "false"],
                _ => architects().map(|architect| architect.name()).collect(),
            };
            let value = match setting.range() {
                Some((least, most)) => {
                    let most = most.min(
                        if matches!(setting.name(), "size" | "caves" | "width" | "height") {
                            90.0
                        } else {
                            most
                        },
                    );
                    let number = least
                        + (most - least)
                            * [0.0, 1.0, roll, roll * roll, roll / 50.0][usize::from(how)];
                    if setting.kind() == SettingKind::Whole { number.round() } else { number }
                        .to_string()
                }
                None if setting.name() == "seed" => continue,
                None => words[(roll * words.len() as f64) as usize].to_owned(),
            };
            settings = settings.set(setting.name(), &value).unwrap();
        }
        settings
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 40,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 50,
        ..Default::default()
    })]

    #[test]
    fn any_settings_give_a_sound_level_or_a_clear_error(settings in any_settings()) {
        match Cavern::generate(&settings) {
            Ok(cavern) => {
                let report = Level::parse(cavern.level().to_string()).unwrap().check();
                prop_assert!(report.is_winnable() && report.findings().is_empty());
            }
            Err(error) => {
                let message = error.primary().message();
                let named = message.split('`').any(|word| settings.get(word).is_some());
                prop_assert!(error.code() == "impossible-settings" && named, "{error}\n{settings}");
            }
        }
    }
}
