// Types shared by the parts of the RSP. Vectors have lane 0, and byte 0, in their top bits.
`ifndef RSP_DEFS_SVH
`define RSP_DEFS_SVH

// What a scalar instruction does after the ALU.
typedef enum logic [3:0] {
  SU_ALU, SU_BREAK,
  SU_LOAD, SU_STORE, SU_VECTOR_LOAD, SU_VECTOR_STORE,
  SU_MFC0, SU_MTC0, SU_MFC2, SU_MTC2, SU_CFC2, SU_CTC2
} rsp_kind_e;

typedef enum logic [3:0] {
  CALC_ADD, CALC_SUB, CALC_AND, CALC_OR, CALC_XOR, CALC_NOR, CALC_SLT, CALC_SLTU,
  CALC_SLL, CALC_SRL, CALC_SRA, CALC_LINK
} rsp_calc_e;

typedef enum logic [3:0] {
  FLOW_NONE, FLOW_EQ, FLOW_NE, FLOW_LEZ, FLOW_GTZ, FLOW_LTZ, FLOW_GEZ, FLOW_JUMP, FLOW_REGISTER
} rsp_flow_e;

// The shape of a load or a store, numbered as LWC2 and SWC2 encode it. Scalar accesses use the
// first three, and MFC2 and MTC2 use FORM_SHORT.
typedef enum logic [3:0] {
  FORM_BYTE, FORM_SHORT, FORM_LONG, FORM_DOUBLE, FORM_QUAD, FORM_REST,
  FORM_PACKED, FORM_UNSIGNED, FORM_HALF, FORM_FOURTH, FORM_WRAP, FORM_TRANSPOSE
} rsp_form_e;

// A vector instruction's function field. The 19 values left out are reserved.
typedef enum logic [5:0] {
  VMULF = 6'h00, VMULU, VRNDP, VMULQ, VMUDL, VMUDM, VMUDN, VMUDH,
  VMACF = 6'h08, VMACU, VRNDN, VMACQ, VMADL, VMADM, VMADN, VMADH,
  VADD  = 6'h10, VSUB,
  VABS  = 6'h13, VADDC, VSUBC,
  VSAR  = 6'h1D,
  VLT   = 6'h20, VEQ, VNE, VGE, VCL, VCH, VCR, VMRG,
  VAND  = 6'h28, VNAND, VOR, VNOR, VXOR, VNXOR,
  VRCP  = 6'h30, VRCPL, VRCPH, VMOV, VRSQ, VRSQL, VRSQH, VNOP,
  VNULL = 6'h3F
} rsp_function_e;

typedef enum logic [2:0] {
  SP_DMA_SPADDR, SP_DMA_RAMADDR, SP_DMA_RDLEN, SP_DMA_WRLEN,
  SP_STATUS, SP_DMA_FULL, SP_DMA_BUSY, SP_SEMAPHORE
} rsp_register_e;

// A decoded scalar instruction.
typedef struct packed {
  logic [3:0]  kind;       // rsp_kind_e
  logic [3:0]  calc;       // rsp_calc_e
  logic [3:0]  flow;       // rsp_flow_e
  logic [3:0]  form;       // rsp_form_e
  logic        use_immediate;
  logic [31:0] immediate;  // also a shift amount, a scaled offset or a jump's target
  logic        zero_extend;
  logic [4:0]  dest;       // the scalar register written, or 0
  logic [4:0]  cop_reg;    // a vector, flag or COP0 register
  logic [3:0]  element;
} rsp_scalar_t;

// What each half of a pair touches in the vector unit.
typedef struct packed {
  logic       reads, writes;
  logic       all_eight;  // of the group that the register is in
  logic [4:0] number;
  logic [2:0] diagonal;   // which of the eight lane 0 touches
  logic [2:0] flags;      // VCE, VCC, VCO
} rsp_scalar_usage_t;

typedef struct packed {
  logic       reads_vs, reads_vt, writes_vd;
  logic       single_lane;  // `vs` is a lane of `vd`, and no register
  logic [2:0] flags;
} rsp_vector_usage_t;

// One lane's share of the flag registers.
typedef struct packed {
  logic not_equal;  // VCO, high byte
  logic carry;      // VCO, low byte
  logic clip;       // VCC, high byte
  logic compare;    // VCC, low byte
  logic extension;  // VCE
} rsp_flags_t;

// An access to the eight registers, by the host or by MFC0 and MTC0.
typedef struct packed {
  logic        read;
  logic        write;
  logic [2:0]  index;  // rsp_register_e
  logic [31:0] data;
} rsp_access_t;

`endif
