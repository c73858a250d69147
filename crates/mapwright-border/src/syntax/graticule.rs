//! The coordinates of a map's edges.

/// `GRATICULE(west, south, east, north, step)`, with `UNITS` as a last argument for plain units.
///
/// Coordinates run linearly between the map's edges: no projection is applied. They are degrees if
/// they can be (longitudes within 360 and latitudes within 90), and otherwise plain units.
///
/// ```
/// use mapwright_border::Border;
/// use mapwright_border::syntax::Graticule;
///
/// let graticule: Graticule = "-11,49.5,2,59,30'".parse()?;
/// assert_eq!(graticule, Graticule::new(-11.0, 49.5, 2.0, 59.0, 0.5));
/// let border = Border::parse("[B(6,20,none,0,black) B(6,20,none,0,white)]")?.with_graticule(graticule)?;
/// assert!(border.layout(800.0, 600.0)?.to_svg().contains(">10°W<"));
/// # Ok::<(), mapwright_border::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Graticule {
    pub(crate) west: f64,
    pub(crate) south: f64,
    pub(crate) east: f64,
    pub(crate) north: f64,
    pub(crate) step: f64,
    pub(crate) is_plain: bool,
}

impl Graticule {
    /// The coordinates of the left, bottom, right and top edges, and the distance between marks.
    /// In degrees, an east that is less than the west lies beyond the 180th meridian.
    pub fn new(west: f64, south: f64, east: f64, north: f64, step: f64) -> Self {
        Self { west, south, east, north, step, is_plain: false }
    }

    /// Labels the marks as plain numbers, even if they could be degrees.
    #[must_use]
    pub fn plain_units(self) -> Self {
        Self { is_plain: true, ..self }
    }

    /// West, south, east and north.
    pub fn edges(&self) -> [f64; 4] {
        [self.west, self.south, self.east, self.north]
    }

    /// The distance between marks.
    pub fn step(&self) -> f64 {
        self.step
    }

    /// Whether the labels are in degrees and minutes.
    pub fn is_in_degrees(&self) -> bool {
        !self.is_plain
            && self.west.abs().max(self.east.abs()) <= 360.0
            && self.south.abs().max(self.north.abs()) <= 90.0
    }
}
