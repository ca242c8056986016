// Decodes a scalar instruction: what it does, and which registers the interlocks must watch.
`default_nettype none
`include "rsp_defs.svh"

module rsp_scalar_decode (
    input  logic [31:0]       word_i,
    output rsp_scalar_t       op_o,
    output logic [4:0]        rs_o, rt_o,  // the scalar registers read, or 0
    output rsp_scalar_usage_t usage_o
);

  localparam logic [5:0]
      Special = 6'h00, Regimm = 6'h01, J = 6'h02, Jal = 6'h03, Beq = 6'h04, Bne = 6'h05,
      Blez = 6'h06, Bgtz = 6'h07, Addi = 6'h08, Addiu = 6'h09, Slti = 6'h0A, Sltiu = 6'h0B,
      Andi = 6'h0C, Ori = 6'h0D, Xori = 6'h0E, Lui = 6'h0F, Cop0 = 6'h10, Cop2 = 6'h12,
      Lb = 6'h20, Lh = 6'h21, Lw = 6'h23, Lbu = 6'h24, Lhu = 6'h25, Lwu = 6'h27,
      Sb = 6'h28, Sh = 6'h29, Sw = 6'h2B, Lwc2 = 6'h32, Swc2 = 6'h3A;
  localparam logic [5:0]
      Sll = 6'h00, Srl = 6'h02, Sra = 6'h03, Sllv = 6'h04, Srlv = 6'h06, Srav = 6'h07,
      Jr = 6'h08, Jalr = 6'h09, Break = 6'h0D, Add = 6'h20, Addu = 6'h21, Sub = 6'h22,
      Subu = 6'h23, And = 6'h24, Or = 6'h25, Xor = 6'h26, Nor = 6'h27, Slt = 6'h2A, Sltu = 6'h2B;
  localparam logic [4:0] MoveFrom = 5'd0, ControlFrom = 5'd2, MoveTo = 5'd4, ControlTo = 5'd6;
  localparam logic [4:0] LinkRegister = 5'd31;

  logic [5:0] opcode, funct;
  logic [4:0] rs, rt, rd, shift, dest, cop_reg;
  logic [3:0] kind, calc, flow, form, element, scalar_form;
  logic [2:0] scale, flags;
  logic [31:0] immediate;
  logic use_immediate, form_exists, reads, writes, all_eight;

  assign {opcode, rs, rt, rd, shift, funct} = word_i;
  assign scalar_form = opcode[1] ? FORM_LONG : opcode[0] ? FORM_SHORT : FORM_BYTE;
  assign form_exists = rd <= 5'(FORM_TRANSPOSE) && !(opcode == Lwc2 && rd == 5'(FORM_WRAP));

  // A vector access's offset counts in units of the bytes that it spans.
  always_comb begin
    case (rd[3:0])
      FORM_BYTE, FORM_SHORT, FORM_LONG:        scale = rd[2:0];
      FORM_DOUBLE, FORM_PACKED, FORM_UNSIGNED: scale = 3'd3;
      default:                                 scale = 3'd4;
    endcase
  end

  always_comb begin
    kind = SU_ALU;
    calc = CALC_ADD;
    flow = FLOW_NONE;
    form = FORM_SHORT;
    {rs_o, rt_o, dest, element} = '0;
    cop_reg = rd;
    use_immediate = 1'b1;
    immediate = {{16{word_i[15]}}, word_i[15:0]};

    case (opcode)
      Special: begin
        {rs_o, rt_o, dest, use_immediate} = {rs, rt, rd, 1'b0};
        immediate = 32'(shift);
        case (funct)
          Sll:       {calc, rs_o, use_immediate} = {CALC_SLL, 5'd0, 1'b1};
          Srl:       {calc, rs_o, use_immediate} = {CALC_SRL, 5'd0, 1'b1};
          Sra:       {calc, rs_o, use_immediate} = {CALC_SRA, 5'd0, 1'b1};
          Sllv:      calc = CALC_SLL;
          Srlv:      calc = CALC_SRL;
          Srav:      calc = CALC_SRA;
          Jr:        {flow, rt_o, dest} = {FLOW_REGISTER, 10'd0};
          Jalr:      {flow, calc, rt_o} = {FLOW_REGISTER, CALC_LINK, 5'd0};
          Break:     {kind, rs_o, rt_o, dest} = {SU_BREAK, 15'd0};
          Add, Addu: calc = CALC_ADD;  // there are no exceptions, so nothing traps on overflow
          Sub, Subu: calc = CALC_SUB;
          And:       calc = CALC_AND;
          Or:        calc = CALC_OR;
          Xor:       calc = CALC_XOR;
          Nor:       calc = CALC_NOR;
          Slt:       calc = CALC_SLT;
          Sltu:      calc = CALC_SLTU;
          default:   {calc, rt_o} = {CALC_SRL, rs};
        endcase
      end
      Regimm: begin
        if (rt[3:1] == 3'd0) begin
          flow = rt[0] ? FLOW_GEZ : FLOW_LTZ;
          rs_o = rs;
          if (rt[4]) {calc, dest} = {CALC_LINK, LinkRegister};
        end
      end
      J:           flow = FLOW_JUMP;
      Jal:         {flow, calc, dest} = {FLOW_JUMP, CALC_LINK, LinkRegister};
      Beq:         {flow, rs_o, rt_o} = {FLOW_EQ, rs, rt};
      Bne:         {flow, rs_o, rt_o} = {FLOW_NE, rs, rt};
      Blez:        {flow, rs_o} = {FLOW_LEZ, rs};
      Bgtz:        {flow, rs_o} = {FLOW_GTZ, rs};
      Addi, Addiu: {calc, rs_o, dest} = {CALC_ADD, rs, rt};
      Slti:        {calc, rs_o, dest} = {CALC_SLT, rs, rt};
      Sltiu:       {calc, rs_o, dest} = {CALC_SLTU, rs, rt};
      Andi:        {calc, rs_o, dest, immediate[31:16]} = {CALC_AND, rs, rt, 16'd0};
      Ori:         {calc, rs_o, dest, immediate[31:16]} = {CALC_OR, rs, rt, 16'd0};
      Xori:        {calc, rs_o, dest, immediate[31:16]} = {CALC_XOR, rs, rt, 16'd0};
      Lui:         {dest, immediate} = {rt, word_i[15:0], 16'd0};
      Cop0: begin
        immediate = '0;
        if (rs == MoveFrom) {kind, dest} = {SU_MFC0, rt};
        if (rs == MoveTo) {kind, rt_o} = {SU_MTC0, rt};
      end
      Cop2: begin
        immediate = '0;  // MFC2 and MTC2 pass through the byte rotators, as if at address 0
        element = word_i[10:7];
        case (rs)
          MoveFrom:    {kind, dest} = {SU_MFC2, rt};
          ControlFrom: {kind, dest} = {SU_CFC2, rt};
          MoveTo:      {kind, rt_o} = {SU_MTC2, rt};
          ControlTo:   {kind, rt_o} = {SU_CTC2, rt};
          default: ;
        endcase
      end
      Lb, Lh, Lw, Lbu, Lhu, Lwu: {kind, form, rs_o, dest} = {SU_LOAD, scalar_form, rs, rt};
      Sb, Sh, Sw:                {kind, form, rs_o, rt_o} = {SU_STORE, scalar_form, rs, rt};
      Lwc2, Swc2: begin
        if (form_exists) begin
          kind = opcode == Swc2 ? SU_VECTOR_STORE : SU_VECTOR_LOAD;
          {form, rs_o, cop_reg, element} = {rd[3:0], rs, rt, word_i[10:7]};
          immediate = {{25{word_i[6]}}, word_i[6:0]} << scale;
        end
      end
      default: ;
    endcase
  end

  // The interlocks are the longest path, so these come from the word and not from `kind`.
  assign reads = (opcode == Swc2 && form_exists) || (opcode == Cop2 && rs == MoveFrom);
  assign writes = (opcode == Lwc2 && form_exists) || (opcode == Cop2 && rs == MoveTo);
  assign all_eight = opcode[5] && rd == 5'(FORM_TRANSPOSE);
  // Flag register 3 is VCE again, but the pairing logic does not know.
  assign flags = kind == SU_CFC2 || kind == SU_CTC2 ? 3'd1 << rd[1:0] : '0;

  assign op_o = {kind, calc, flow, form, use_immediate, immediate, opcode[2], dest, cop_reg, element};
  assign usage_o = {reads, writes, all_eight, opcode[5] ? rt : rd, word_i[10:8], flags};

endmodule

`default_nettype wire
