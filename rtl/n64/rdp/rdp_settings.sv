// What the Set commands leave behind, but for the tiles. None changes while a command runs.
`default_nettype none
`include "rdp_defs.svh"

module rdp_settings (
    input  logic         clk_i, rst_i,

    input  rdp_take_t    take_i,
    input  logic [55:0]  word_i,

    output rdp_modes_t   modes_o,
    output rdp_combine_t combine0_o, combine1_o,
    output rdp_image_t   color_image_o, texture_image_o,
    output logic [23:0]  z_address_o,
    output rdp_scissor_t scissor_o,
    output logic [31:0]  fill_color_o, fog_color_o, blend_color_o, prim_color_o, env_color_o,
    output logic [4:0]   min_lod_o,
    output logic [7:0]   prim_lod_fraction_o,
    output logic [14:0]  prim_z_o,
    output logic [15:0]  prim_dz_o,
    output logic [35:0]  key_width_o,
    output logic [23:0]  key_center_o, key_scale_o,
    output logic [53:0]  convert_o  // K0 to K5
);

  logic [38:0] image;
  assign image = {word_i[55:51], word_i[41:32], word_i[23:0]};

  always_ff @(posedge clk_i) begin
    if (take_i.taken && take_i.place == PLACE_FIRST) begin
      case (take_i.op)
        RDP_SET_OTHER_MODES: modes_o <= {word_i[53:36], word_i[31:16], word_i[14:0]};
        RDP_SET_COMBINE: begin
          combine0_o <= {word_i[55:52], word_i[31:28], word_i[51:47], word_i[17:15],
                         word_i[46:44], word_i[14:12], word_i[43:41], word_i[11:9]};
          combine1_o <= {word_i[40:37], word_i[27:24], word_i[36:32], word_i[8:6],
                         word_i[23:21], word_i[5:3], word_i[20:18], word_i[2:0]};
        end
        RDP_SET_COLOR_IMAGE:   color_image_o <= image;
        RDP_SET_TEXTURE_IMAGE: texture_image_o <= image;
        RDP_SET_Z_IMAGE:       z_address_o <= word_i[23:0];
        RDP_SET_SCISSOR:       scissor_o <= {word_i[55:32], word_i[23:0], word_i[25:24]};
        RDP_SET_FILL_COLOR:    fill_color_o <= word_i[31:0];
        RDP_SET_FOG_COLOR:     fog_color_o <= word_i[31:0];
        RDP_SET_BLEND_COLOR:   blend_color_o <= word_i[31:0];
        RDP_SET_ENV_COLOR:     env_color_o <= word_i[31:0];
        RDP_SET_PRIM_COLOR:    {min_lod_o, prim_lod_fraction_o, prim_color_o} <= word_i[44:0];
        RDP_SET_PRIM_DEPTH:    {prim_z_o, prim_dz_o} <= word_i[30:0];
        RDP_SET_CONVERT:       convert_o <= word_i[53:0];
        RDP_SET_KEY_R:
        {key_width_o[35:24], key_center_o[23:16], key_scale_o[23:16]} <= word_i[27:0];
        RDP_SET_KEY_GB: begin
          key_width_o[23:0] <= word_i[55:32];
          key_center_o[15:0] <= {word_i[31:24], word_i[15:8]};
          key_scale_o[15:0] <= {word_i[23:16], word_i[7:0]};
        end
        default: ;
      endcase
    end

    if (rst_i) begin
      modes_o <= '0;
      scissor_o <= '0;
      color_image_o <= '0;
      {texture_image_o, z_address_o} <= '0;
      {combine0_o, combine1_o} <= '0;
      {fill_color_o, fog_color_o} <= '0;
      {blend_color_o, env_color_o} <= '0;
      {min_lod_o, prim_lod_fraction_o, prim_color_o} <= '0;
      {prim_z_o, prim_dz_o, key_center_o} <= '0;
      {key_width_o, key_scale_o} <= '0;
      convert_o <= '0;
    end
  end

endmodule

`default_nettype wire
