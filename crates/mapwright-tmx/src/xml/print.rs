//! Tree to text.

use super::Element;

/// How a file breaks and indents lines, which new elements copy.
#[derive(Clone, Debug, PartialEq)]
pub struct Style {
    pub newline: &'static str,
    indent: String,
}

impl Default for Style {
    fn default() -> Self {
        Self { newline: "\n", indent: " ".to_owned() }
    }
}

impl Style {
    pub fn of(root: &Element) -> Self {
        let first = root.elements().next().and_then(|child| child.lead.as_deref());
        let spacing = [root.lead.as_deref(), first, root.tail.as_deref()];
        let crlf = spacing.into_iter().flatten().any(|text| text.contains("\r\n"));
        let last_line = first.and_then(|lead| lead.rsplit_once('\n')).map(|(_, line)| line);
        let indent = last_line.filter(|line| line.len() <= 16 && line.trim().is_empty());
        Self { newline: if crlf { "\r\n" } else { "\n" }, indent: indent.unwrap_or(" ").to_owned() }
    }

    /// A line end, and the indentation of an element `depth` levels below the root.
    pub fn line(&self, depth: usize) -> String {
        self.newline.to_owned() + &self.indent.repeat(depth)
    }

    pub fn print(&self, element: &Element, depth: usize, out: &mut String) {
        match &element.lead {
            Some(lead) => out.push_str(lead),
            None => out.push_str(&self.line(depth)),
        }
        out.extend(["<", &element.tag]);
        let has_children = element.elements().next().is_some();
        if element.end.is_none() && element.tail.is_none() && !has_children {
            return out.push_str("/>");
        }
        out.push('>');
        for child in element.elements() {
            self.print(child, depth + 1, out);
        }
        match &element.tail {
            Some(tail) => out.push_str(tail),
            None if has_children => out.push_str(&self.line(depth)),
            None => {}
        }
        out.extend(["</", element.name(), element.end.as_deref().unwrap_or_default(), ">"]);
    }
}
