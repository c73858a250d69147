//! JSON as a second spelling of the [tree](crate::tree).
//!
//! [`read`] turns a file into the elements that its XML form would have. An element that stands
//! for a JSON object remembers that object's text and, from its first edit on, what it meant then.
//!
//! [`write`] says which members an element has in JSON. For an edited element it asks twice, for
//! the old meaning and the new, and changes only the text of members that differ:
//!
//! ```text
//! text     {"id":1, "name":"a", "mine":[1]}
//! before    id: 1,   name: "a",  visible: true
//! after     id: 1,   name: "b",  visible: true
//! result   {"id":1, "name":"b", "mine":[1]}
//! ```
//!
//! So keys that we do not know are never touched, and defaults that were left out stay out.

mod keys;
mod losses;
pub(crate) mod read;
pub(crate) mod scan;
pub(crate) mod write;

pub(crate) use losses::losses;
