//! The one door to the hidden, chunk-level interface of `mapwright-tmx`.

pub(crate) use mapwright_tmx::__engine::{
    Band, Brush, CHUNK_HEIGHT, CHUNK_WIDTH, Chunk, CodeRow, Row, add_tileset_as, band_mut,
    bitmap_layers, bits, chunk, chunk_numbers, chunk_rect, each_mut, free_tileset_ids,
    image_identity, map_identity, number_new_objects, put_band, split_level, stored_chunks,
    take_band, tileset_identity,
};
pub(crate) use mapwright_tmx::__engine::{
    Transfer, copy_cells, have_same_frame, map_each, restore_objects, skip_object_ids,
};
