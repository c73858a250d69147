//! Phases as values, outlines of one's own, and maps of any shape.

use mapwright_cavern::{
    Cavern, Generator, MapObjectKind, Material, Outline, PathKind, Settings, Step,
};

#[test]
fn phases_in_a_chain_give_the_bytes_of_one_run_even_after_a_restart() {
    let mut restarts = 0;
    for seed in 1..=6 {
        let settings = Settings::default().seed(seed).size(40).force("back-door").force("trove");
        let outlines = Generator::new().outlines(&settings).unwrap();
        let plastic = outlines.planning().unwrap().masonry().unwrap().plastic().unwrap();
        let chained = plastic.ephemera().unwrap();
        let whole = Cavern::generate(&settings).unwrap();
        assert_eq!(chained.level().to_bytes(), whole.level().to_bytes());
        assert_eq!(chained.restarts(), whole.restarts());
        restarts += whole.restarts();
    }
    assert!(restarts > 0);
}

#[test]
fn each_phase_can_be_read_drawn_and_sent_to_another_thread() {
    let outlines = Generator::new().outlines(&Settings::default().size(36)).unwrap();
    let planning = outlines.clone().planning().unwrap();
    let masonry = planning.clone().masonry().unwrap();
    let copy = masonry.clone();
    let plastic = std::thread::spawn(|| copy.plastic().unwrap()).join().unwrap();
    let steps = [outlines.snapshot(), planning.snapshot(), masonry.snapshot(), plastic.snapshot()]
        .map(|now| now.step());
    assert_eq!(steps, [Step::Weave, Step::Pearl, Step::Annex, Step::Populate]);
    let pictures = [outlines.to_svg(), planning.to_svg(), masonry.to_svg(), plastic.to_svg()];
    assert!(pictures.windows(2).all(|pair| pair[0] != pair[1] && pair[0].starts_with("<svg")));
    assert_eq!(masonry.map(), plastic.map());
}

#[test]
fn branches_keep_their_layout_and_differ_after_it() {
    let outlines = Generator::new().outlines(&Settings::default().size(44).force("trove")).unwrap();
    let endings = [1, 2, 3, 1].map(|seed| {
        let masonry = outlines.branch(seed).planning().unwrap().masonry().unwrap();
        assert_eq!(masonry.snapshot().paths(), outlines.snapshot().paths());
        masonry.map()
    });
    assert!(endings[0] != endings[1] && endings[1] != endings[2] && endings[0] == endings[3]);
}

#[test]
fn a_map_has_exactly_the_width_and_height_asked_for_and_its_level_is_square() {
    for (seed, (width, height)) in (1..).zip([(90, 36), (32, 70), (32, 32), (50, 50)]) {
        let settings = Settings::default().seed(seed).width(width).height(height);
        let cavern = Cavern::generate(&settings).unwrap();
        let (map, level) = (cavern.map(), cavern.level());
        assert_eq!((map.width(), map.height()), (width, height));
        assert_eq!([level.rows(), level.cols()], [width.max(height) as i32; 2]);
        for (at, tile) in level.tiles() {
            let (x, y) = (at.col as u32, at.row as u32);
            assert_eq!(map.material(x, y).unwrap_or(Material::SolidRock), tile.material());
            assert!(x < width - 1 && y < height - 1 || tile.material() == Material::SolidRock);
        }
        let crystals = map.objects().iter().map(|object| match object.kind() {
            MapObjectKind::Crystals(count) => count,
            _ => 0,
        });
        assert_eq!(crystals.sum::<u32>(), level.tiles().map(|(at, _)| level.crystals(at)).sum());
    }
}

fn square_of_caves() -> Outline {
    let mut outline = Outline::new(48, 44);
    for origin in [(6, 6), (6, 30), (28, 30), (28, 6)] {
        outline.cave(origin, 9, 9);
    }
    outline.hall(0, 1);
    outline.hall(1, 2);
    outline
}

#[test]
fn a_supplied_outline_puts_its_caves_where_it_says() {
    let mut outline = square_of_caves();
    outline.hall(2, 3);
    outline.hall(3, 0);
    let outlines = Generator::new().outlines_from(&outline, &Settings::default()).unwrap();
    assert_eq!(outlines.snapshot().paths()[3].kind(), PathKind::Auxiliary);
    let plastic = outlines.planning().unwrap().masonry().unwrap().plastic().unwrap();
    let caves = plastic.snapshot().plans().iter().filter(|plan| plan.is_cave());
    let centres: Vec<_> = caves.map(|plan| (plan.centre().row, plan.centre().col)).collect();
    assert_eq!(centres, [(10, 10), (10, 34), (32, 34), (32, 10)]);
    assert!(plastic.ephemera().unwrap().level().check().is_winnable());
}

#[test]
fn a_faulty_outline_is_explained() {
    type Edit = fn(&mut Outline);
    let cases: [(Edit, &str); 7] = [
        (|_| {}, "cave 3 is cut off"),
        (|outline| outline.hall(0, 9), "no cave 9"),
        (|outline| outline.hall(1, 0), "joined already"),
        (|outline| _ = outline.cave((8, 8), 4, 4), "overlaps cave 0"),
        (|outline| _ = outline.cave((i32::MAX, 0), 4, 4), "off the map"),
        (|outline| _ = outline.cave((20, 20), -4, 4), "3 to 36"),
        (|outline| *outline = Outline::new(u32::MAX, 0), "32 to 400"),
    ];
    for (edit, words) in cases {
        let mut outline = square_of_caves();
        edit(&mut outline);
        let error = Generator::new().outlines_from(&outline, &Settings::default()).unwrap_err();
        assert!(error.code() == "bad-outline" && error.to_string().contains(words), "{error}");
    }
}
