//! Adding a title, a graticule or `INSIDE` to a border that someone else has designed.

use mapwright_source::Error;

use crate::bands::motif::is_scale;
use crate::bands::palette::Palette;
use crate::border::Border;
use crate::colour::Colour;
use crate::syntax::{Element, Graticule, Shape, Title};

impl Border {
    /// The border with a title set into its top side, in place of any that it has.
    ///
    /// # Errors
    ///
    /// `bad-title` if the text is empty or holds a control character, and `bad-number` unless the
    /// size is above 0.
    pub fn with_title(&self, title: Title) -> Result<Self, Error> {
        let mut elements = self.elements().to_vec();
        if !replace(&mut elements, &Element::Title(title.clone())) {
            elements.push(Element::Title(title));
        }
        self.rebuilt(elements)
    }

    /// The border with a graticule, in place of any that it has.
    ///
    /// The labels get a band just outside the border's scale. A border without a scale gets one
    /// next to the map, in its own colours.
    ///
    /// # Errors
    ///
    /// `bad-graticule` or `bad-number` if the coordinates describe no map.
    pub fn with_graticule(&self, graticule: Graticule) -> Result<Self, Error> {
        let mut elements = self.elements().to_vec();
        let labels = Element::Graticule(graticule);
        if replace(&mut elements, &labels) {
            return self.rebuilt(elements);
        }
        let Palette { ink, paper, .. } = Palette::of(&self.plan.bands);
        let hairline = Element::line(1.0, ink);
        // A scale further in lies on a ground that the labels would part from what follows.
        let scale = elements
            .iter()
            .position(|element| matches!(element, Element::Pattern(items) if is_scale(items)));
        let after_scale = match scale {
            Some(scale) if elements.get(scale + 1) == Some(&Element::Recall) => scale + 2,
            Some(scale)
                if matches!(elements.get(scale + 1), Some(Element::Line { width: ..=2.0, .. })) =>
            {
                scale + 2
            }
            Some(scale) => scale + 1,
            None => {
                let styles = elements
                    .iter()
                    .take_while(|element| matches!(element, Element::Corners(_)))
                    .count();
                let boxes = [ink, paper].map(|fill: Colour| Shape::bar(5.0, 20.0, fill).into());
                elements.splice(
                    styles..styles,
                    [hairline.clone(), Element::Pattern(boxes.into()), hairline.clone()],
                );
                styles + 3
            }
        };
        let draws = |element: &Element| {
            !matches!(element, Element::Title(_) | Element::Inside | Element::Corners(_))
        };
        if !elements[after_scale..].iter().any(draws) {
            elements.insert(after_scale, hairline);
        }
        elements.insert(after_scale, labels);
        self.rebuilt(elements)
    }

    /// The border laid over the edge of its map, so that the picture keeps its size.
    ///
    /// ```
    /// use mapwright_border::Border;
    ///
    /// let layout = Border::parse("L(1, black) L(5, gold)")?.inside()?.layout(400.0, 300.0)?;
    /// assert_eq!((layout.bands()[0].inner(), layout.extent()), (-6.0, 0.0));
    /// # Ok::<(), mapwright_border::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// `limit`, if the border's text was at its limit already.
    pub fn inside(&self) -> Result<Self, Error> {
        let mut elements = self.elements().to_vec();
        if !replace(&mut elements, &Element::Inside) {
            elements.push(Element::Inside);
        }
        self.rebuilt(elements)
    }

    /// The warnings stay those that point into the text which the user wrote.
    fn rebuilt(&self, elements: Vec<Element>) -> Result<Self, Error> {
        let mut border = Self::new_with(elements, &self.limits)?;
        border.warnings.clone_from(&self.warnings);
        Ok(border)
    }
}

/// Puts `new` in the place of an element of its kind, and tells whether there was one.
fn replace(elements: &mut [Element], new: &Element) -> bool {
    elements.iter_mut().any(|element| match element {
        Element::Save(inner) | Element::Underlay(inner) => replace(inner, new),
        _ if std::mem::discriminant(element) == std::mem::discriminant(new) => {
            *element = new.clone();
            true
        }
        _ => false,
    })
}
