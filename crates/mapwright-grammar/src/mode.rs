//! What holds for a whole grammar.

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Mode {
    /// The text is Tracery's JSON.
    pub is_tracery: bool,
    /// `@verbatim`: no spaces are dropped from an expansion or from an operand.
    pub is_verbatim: bool,
    /// `@draws-by-rule`: each rule has a random sequence of its own.
    pub draws_by_rule: bool,
}

impl Mode {
    pub(crate) const TRACERY: Self =
        Self { is_tracery: true, is_verbatim: true, draws_by_rule: false };

    pub(crate) fn usual_start(self) -> &'static str {
        if self.is_tracery { "<origin>" } else { "<start>" }
    }

    /// The rule that a preset or a host's value for `$name` stands in for. Tracery has only one
    /// kind of symbol.
    pub(crate) fn preset_rule(self, one_time_name: &str) -> String {
        if self.is_tracery { format!("<{}>", &one_time_name[1..]) } else { one_time_name.into() }
    }
}
