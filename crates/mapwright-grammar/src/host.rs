//! What a program lends to its grammars.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use crate::options::one_time_name;
use crate::random::Random;
use crate::value::Value;

type Body = dyn Fn(&[Value], &mut Random) -> Result<Value, String> + Send + Sync;

/// A function that expressions can call.
#[derive(Clone)]
pub(crate) struct Function(pub Arc<Body>);

impl fmt::Debug for Function {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Function")
    }
}

/// Functions and values that your program offers to a grammar.
///
/// ```
/// use mapwright_grammar::{Grammar, Host, Limits, Value};
///
/// let host = Host::default().value("hero", "Edda").function("Dice.roll", |arguments, random| {
///     match arguments {
///         [Value::Number(sides)] => Ok(Value::Number(random.below(*sides as u64) as f64 + 1.0)),
///         _ => Err("it takes the number of sides".into()),
///     }
/// });
/// let text = "<start> => $hero rolls `Dice.roll(1)`";
/// let grammar = Grammar::compile(text, &host, &Limits::default())?;
/// assert_eq!(grammar.expand(0)?, "Edda rolls 1");
/// # Ok::<(), mapwright_grammar::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Host {
    pub(crate) functions: BTreeMap<String, Function>,
    pub(crate) values: BTreeMap<String, String>,
}

impl Host {
    /// Adds a function, or replaces a built-in one. A name is words joined by dots. In a Tracery
    /// grammar, a function whose name has no dot is a modifier.
    ///
    /// The function gets the values of the arguments and the expansion's random source. Its error
    /// is shown at the place of the call.
    #[must_use]
    pub fn function(
        mut self,
        name: &str,
        body: impl Fn(&[Value], &mut Random) -> Result<Value, String> + Send + Sync + 'static,
    ) -> Self {
        self.functions.insert(name.into(), Function(Arc::new(body)));
        self
    }

    /// Lets grammars use `$name` without defining it. The `$` is optional.
    ///
    /// A grammar's own rule for the name wins over `text`, and a
    /// [preset](crate::Options::preset) wins over both.
    #[must_use]
    pub fn value(mut self, name: &str, text: impl Into<String>) -> Self {
        self.values.insert(one_time_name(name), text.into());
        self
    }
}
