//! A generative grammar with weights, expressions and one-time rules.
