//! Every setting, declared once: its field, setter, range, group and help.

use crate::level::catalog::Biome;
use crate::settings::value::{Names, Value};
use crate::settings::{Difficulty, Setting};

macro_rules! settings {
    (@range) => { None };
    (@range $least:literal $most:literal) => { Some(($least as f64, $most as f64)) };
    (@setter $name:ident Names $($doc:expr)*) => {
        $(#[doc = $doc])*
        ///
        /// Each call adds a name of [`architects`](crate::architects), or several with commas.
        #[must_use]
        pub fn $name(mut self, architect: &str) -> Self {
            let names = Names::from_text(architect).unwrap_or_default();
            self.$name.get_or_insert_default().0.extend(names.0);
            self
        }
    };
    (@setter $name:ident $type:ident $($doc:expr)*) => {
        $(#[doc = $doc])*
        #[must_use]
        pub fn $name(mut self, value: $type) -> Self {
            self.$name = Some(value);
            self
        }
    };
    ($($group:ident {$(
        $name:ident: $type:ident $([$least:literal, $most:literal])?,
        $help:literal, $default:literal;
    )*})*) => {
        /// What kind of cavern to make. Whatever is left unset is chosen by the seed, or follows
        /// from the size and the difficulty.
        ///
        /// The setters take any value; [`validate`](Self::validate) and generation check the
        /// ranges.
        ///
        /// ```
        /// use mapwright_cavern::{Biome, Settings};
        ///
        /// let in_rust = Settings::default().seed(7).biome(Biome::Ice).force("castaway");
        /// let in_toml = Settings::parse("seed = 7\nbiome = 'ice'\nforce = ['castaway']")?;
        /// assert_eq!(in_rust, in_toml);
        /// # Ok::<(), mapwright_cavern::Error>(())
        /// ```
        #[derive(Clone, Debug, Default, PartialEq)]
        pub struct Settings {
            $($(pub(crate) $name: Option<$type>,)*)*
        }

        impl Settings {
            $($(settings!(
                @setter $name $type concat!($help, ".") ""
                concat!($("From ", $least, " to ", $most, ". ",)? "Default: ", $default, ".")
            );)*)*
        }

        pub(super) static TABLE: &[Setting] = &[$($(Setting {
            name: stringify!($name),
            group: stringify!($group),
            help: $help,
            default: $default,
            form: <$type as Value>::FORM,
            range: settings!(@range $($least $most)?),
            read: |settings| settings.$name.as_ref().map(Value::to_text),
            value: |settings| settings.$name.as_ref().map(Value::typed),
            write: |settings, text| {
                settings.$name = Some(Value::from_text(text)?);
                Some(())
            },
        },)*)*];
    };
}

settings! {
    world {
        seed: u64,
            "The number that picks the cavern", "0";
        biome: Biome,
            "The look of the level and its kind of monster", "any";
        size: u32 [32, 400],
            "The side of the area that caves are laid out in, in tiles", "50 to 68";
        width: u32 [32, 400],
            "The exact columns of the map, in place of the size", "the size and 10";
        height: u32 [32, 400],
            "The exact rows of the map, in place of the size", "the size and 10";
        difficulty: Difficulty,
            "The defaults for monsters, hazards, the crystal goal and air", "normal";
        monsters: bool,
            "Whether there are monsters", "in 75% of levels";
        slugs: bool,
            "Whether there are slugs", "in 15% of levels";
        limited_air: bool,
            "Whether the air can run out", "in 75% of levels";
    }
    layout {
        caves: u32 [3, 1500],
            "How many baseplates become caves", "one for each 175 tiles";
        largest_cave: u32 [6, 40],
            "The longest side of a baseplate, in tiles", "a third of the size, at most 22";
        oblongness: u32 [0, 12],
            "How much longer than wide a baseplate may be, in tiles", "3";
        best_loops: u32 [0, 300],
            "How many extra halls are put where they save most walking", "one for each 7 caves";
        random_loops: u32 [0, 300],
            "How many extra halls are put anywhere", "one for each 7 caves";
        hall_angle: f64 [0, 120],
            "The least angle between an extra hall and any other, in degrees", "45";
        cave_lumpiness: f64 [0, 1],
            "How far caves depart from smooth ovals", "0.5";
        hall_lumpiness: f64 [0, 1],
            "How much halls wind and change width", "0.5";
    }
    fluids {
        water_plans: u32 [0, 3000],
            "The most caves and halls that hold water", "by biome";
        water_lakes: u32 [1, 300],
            "How many separate lakes the water forms", "one for each 4 or so plans";
        lava_plans: u32 [0, 3000],
            "The most caves and halls that hold lava", "by biome";
        lava_lakes: u32 [1, 300],
            "How many separate lakes the lava forms", "one for each 4 or so plans";
        erosion_plans: u32 [0, 3000],
            "The most caves and halls that lava can erode", "by the amount of lava";
    }
    themes {
        unusual_starts: f64 [0, 100],
            "A factor on the chance of every start but the plain one", "1";
        unusual_caves: f64 [0, 100],
            "A factor on the chance of every feature", "1";
        centrality: f64 [-1, 1],
            "How strongly the anchor is drawn to the centre (1) or the rim (-1)", "0";
        favour: Names,
            "Architects that are eight times as likely", "none";
        ban: Names,
            "Architects that never appear", "none";
        force: Names,
            "Architects that always appear", "none";
    }
    wealth {
        cave_crystals: f64 [0, 10],
            "Crystals per tile of a cave's perimeter, at the start", "0.16";
        far_cave_crystals: f64 [0, 10],
            "Crystals per tile of perimeter in the farthest cave", "0.65";
        cave_ore: f64 [0, 10],
            "Ore per tile of a cave's perimeter, at the start", "1.1";
        far_cave_ore: f64 [0, 10],
            "Ore per tile of perimeter in the farthest cave", "0.85";
        hall_crystals: f64 [0, 10],
            "Crystals per tile of a hall's perimeter", "0.07";
        hall_ore: f64 [0, 10],
            "Ore per tile of a hall's perimeter", "0.12";
        seam_chance: f64 [0, 1],
            "The chance that a find of crystals or ore is a seam", "0.05";
        recharge_chance: f64 [0, 1],
            "The chance that a cave has a recharge seam, besides the start", "0.1";
        goal_share: f64 [0.01, 0.9],
            "The share of the crystals that the player must collect", "0.2";
    }
    danger {
        monster_rate: f64 [0, 20],
            "Monsters per minute from a cave, at the start", "0.3";
        far_monster_rate: f64 [0, 20],
            "Monsters per minute from the farthest cave", "1.5";
        wave_size: u32 [1, 20],
            "Monsters in a wave, at the start", "2";
        far_wave_size: u32 [1, 20],
            "Monsters in a wave in the farthest cave", "5";
        most_monsters: u32 [1, 100],
            "Waves wait rather than exceed this many monsters", "15";
        wave_pause: u32 [0, 3600],
            "Seconds after any wave in which no other comes", "20";
        slug_hole_chance: f64 [0, 1],
            "The chance that a cave has slug holes, if there are slugs", "0.2";
        cave_landslides: f64 [0, 1],
            "The share of caves that have landslides", "0.4";
        hall_landslides: f64 [0, 1],
            "The share of halls that have landslides", "0.8";
        fastest_landslide: u32 [1, 3600],
            "The fewest seconds between a wall's landslides", "20";
        slowest_landslide: u32 [1, 3600],
            "The most seconds between a wall's landslides", "150";
        air_margin: f64 [1, 20],
            "The air given, as a multiple of what a simulated start uses", "2";
    }
    relief {
        height_spread: u32 [0, 2000],
            "How far above or below 0 a cave may lie, in world units", "150 to 500";
        height_fidelity: f64 [0, 1],
            "How closely a floor keeps to its cave's height", "0.7";
        cave_slope: u32 [0, 300],
            "The most that a cave's floor rises across a tile", "60, or 30 in ice";
        hall_slope: u32 [0, 300],
            "The most that a hall's floor rises across a tile", "90, or 45 in ice";
        void_slope: u32 [0, 1000],
            "The most that solid rock rises across a tile", "150";
    }
}
