//! Generated scripts, tested by running them.

mod features;
mod game;
mod starts;
mod waves;

use game::Game;
use mapwright_cavern::{Cavern, Pos, Role, Settings, Step, architects};

const SEEDS: u64 = 6;

/// A cave or hall of a generated level.
struct Site {
    architect: &'static str,
    is_cave: bool,
    hops: u32,
    /// From the core outward.
    rings: Vec<Vec<Pos>>,
}

impl Site {
    fn tiles(&self) -> Vec<Pos> {
        self.rings.concat()
    }

    fn reveal(&self, game: &mut Game) {
        self.tiles().into_iter().for_each(|at| game.reveal(at));
    }
}

struct Scene {
    game: Game,
    sites: Vec<Site>,
}

/// Games of several seeds, with no feature that `settings` do not force.
fn scenes(settings: Settings) -> impl Iterator<Item = Scene> {
    (1..=SEEDS).map(move |seed| {
        let mut sites = Vec::new();
        let cavern =
            Cavern::generate_watched(&settings.clone().unusual_caves(0.0).seed(seed), |now| {
                if now.step() == Step::Serialize {
                    sites = Vec::from_iter(now.plans().iter().map(|plan| Site {
                        architect: plan.architect().unwrap(),
                        is_cave: plan.is_cave(),
                        hops: plan.hops(),
                        rings: plan.rings()[..plan.radius()].to_vec(),
                    }));
                }
            });
        Scene { game: Game::start(cavern.unwrap().level()), sites }
    })
}

/// Games with one set piece, and its site; a feature comes with the plain start.
fn with(architect: &'static str, settings: Settings) -> impl Iterator<Item = (Game, Site)> {
    let is_start = architects().any(|it| it.name() == architect && it.role() == Role::Start);
    let settings = if is_start { settings } else { settings.unusual_starts(0.0) };
    scenes(settings.force(architect)).map(move |Scene { game, sites }| {
        (
            game,
            sites
                .into_iter()
                .filter(|site| site.architect == architect)
                .min_by_key(|site| site.hops)
                .unwrap(),
        )
    })
}

fn calm() -> Settings {
    Settings::default().monsters(false).slugs(false)
}

fn dangerous() -> Settings {
    Settings::default().monsters(true).slugs(false).wave_pause(0)
}

/// The monsters that a walk over a site brings out, for a player with crystals and no enemies.
fn wave(game: &mut Game, site: &Site) -> usize {
    let before = game.count("emerge");
    game.set("crystals", 20.0);
    game.clear_monsters();
    game.walk(&site.tiles());
    game.count("emerge") - before
}
