// The setters that `--limit` reaches. `limits.rs` makes functions of this table, and
// `tests/guard/limits.rs` holds it against the libraries and the manual.
limits! {
    automap_alone: automap {
        max_empty_positions, max_entries, max_list_depth, max_objects, max_rule_cells,
    }
    border_alone: border { max_bands, max_file_bytes, max_nesting, max_shapes }
    cavern: cavern { max_file_bytes, max_lines, max_play_steps, max_settings_bytes, max_side }
    grammar: grammar {
        max_depth, max_file_bytes, max_firings, max_nesting, max_output_bytes, max_steps,
    }
    metarule: metarule {
        max_depth, max_diagnostics, max_file_bytes, max_files, max_line_bytes, max_list_items,
        max_loop_steps, max_names, max_output_lines, max_segments,
    }
    ran: ran {
        max_count, max_data_bytes, max_diagnostics, max_draws, max_map_bytes, max_name_bytes,
        max_provinces, max_ranges, max_rule_tests, max_theme_bytes,
    }
    render: render { max_file_bytes, max_pixels }
    tmx: tmx { max_cells, max_depth, max_elements, max_file_bytes }
}
