//! Generate, check and edit Manic Miners levels.
