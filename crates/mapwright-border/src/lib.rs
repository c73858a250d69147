//! Draw and generate map borders written in MBDL.
