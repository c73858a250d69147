//! Generates a cavern, edits it, checks it and saves it with a picture.
//!
//! `cargo run -p mapwright-cavern --example new_cavern -- 7`

use mapwright_cavern::{Cavern, Difficulty, Settings, Step, Text};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let seed = std::env::args().nth(1).map_or(Ok(7), |text| text.parse())?;
    let settings = Settings::default().seed(seed).difficulty(Difficulty::Easy).force("strays");
    let cavern = Cavern::generate_watched(&settings, |now| {
        if now.step() == Step::Establish {
            let caves = now.plans().iter().filter(|plan| plan.is_cave()).count();
            println!("{caves} caves and {} halls", now.plans().len() - caves);
        }
    })?;
    println!("set pieces: {}", cavern.set_pieces().join(", "));

    let mut level = cavern.into_level();
    level.set_info("creator", "Me")?;
    level.set_info("initialore", 30)?;
    level.check().into_result()?;
    println!("\n{}\n\n{}", level.name().unwrap_or_default(), level.text(Text::Briefing));

    let path = std::env::temp_dir().join(format!("cavern-{seed}.dat"));
    std::fs::write(&path, level.to_bytes())?;
    std::fs::write(path.with_extension("svg"), level.to_svg())?;
    println!("\nsaved as {}", path.display());
    Ok(())
}
