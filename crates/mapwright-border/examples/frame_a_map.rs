//! Prints an SVG of a small island map inside a generated border. Give a seed to see another.

use mapwright_border::{Colour, Error, Generator, Options};

const ISLAND: &str = "M140 250Q170 90 330 120T520 240Q470 380 330 340T140 250Z";

fn main() -> Result<(), Error> {
    let seed = std::env::args().nth(1).and_then(|seed| seed.parse().ok()).unwrap_or(1);
    let (land, sea) = (Colour::rgb(0xd2, 0xb2, 0x75), Colour::rgb(0x7b, 0xa7, 0xc2));
    let (width, height) = (640.0, 480.0);

    let border =
        Generator::built_in().generate(&Options::default().seed(seed).land(land).sea(sea))?;
    eprintln!("{border}");
    let layout = border.layout(width, height)?;
    let frame = layout.fragment("frame")?;

    let extent = layout.extent();
    let view = format!("{0} {0} {1} {2}", -extent, width + 2.0 * extent, height + 2.0 * extent);
    println!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="{view}">"#);
    println!(r#"<g clip-path="url(#{})">"#, frame.clip_id());
    println!(r#"<rect width="{width}" height="{height}" fill="{sea}"/>"#);
    println!(r#"<path d="{ISLAND}" fill="{land}" stroke="black"/>"#);
    println!("</g>\n{}</svg>", frame.svg());
    Ok(())
}
