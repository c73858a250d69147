//! Read, edit and write TMX maps without loss.
