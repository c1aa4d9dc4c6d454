//! The few things that Cranelift cannot say, as machine code: special calls, moves of the frame, x87 arithmetic, and
//! the rarer instructions of SSE.
//!
//! Compiled code holds a `long double` as 16 opaque bytes in a vector register. The routines move it to the x87 stack
//! and back through the red zone below `%rsp`.

use glassc_lowering::ir::{FunctionId, SseOperation};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Routine {
    /// Says that any vector register may hold an argument (psABI 3.5.7), and jumps to the function.
    CallVariadic(FunctionId),
    /// The same, for a function whose address is passed this far into the stack arguments.
    CallVariadicPointer(u32),
    /// Calls the function in `%rdi` and leaves every register as it was, so that a seldom-made call costs none.
    CallPreserving,
    /// Gives its caller's `%rsp` and `%rbp`.
    FrameBounds,
    /// Moves the `%rsi` bytes at its caller's `%rsp` to `%rdi`, and `%rsp` with them.
    SlideFrame,
    X87(X87),
    /// One instruction on the registers of the arguments and the result.
    Sse(SseOperation),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum X87 {
    Add,
    Subtract,
    Multiply,
    Divide,
    /// Gives the flags of an unordered comparison.
    Compare,
    FromDouble,
    FromLong,
    ToFloat,
    ToDouble,
    ToLong,
    /// Leaves the value in `st0`, for a return.
    Push,
    /// Takes the value that a call has left in `st0`.
    Pop,
}

/// Bits of the result of [`X87::Compare`]. All three are set when an operand is NaN.
pub(crate) const FLAG_BELOW: i64 = 0x01;
pub(crate) const FLAG_UNORDERED: i64 = 0x04;
pub(crate) const FLAG_EQUAL: i64 = 0x40;

const SET_VECTOR_COUNT: &[u8] = &[0xb0, 8]; // mov al, 8
const JUMP: &[u8] = &[0xe9]; // jmp rel32
const JUMP_THROUGH_STACK: &[u8] = &[0xff, 0xa4, 0x24]; // jmp [rsp + disp32]
const RETURN: &[u8] = &[0xc3]; // ret

/// With the return address, these nine keep the stack aligned.
const PUSH_SCRATCH: &[u8] = &[0x50, 0x51, 0x52, 0x56, 0x57, 0x41, 0x50, 0x41, 0x51, 0x41, 0x52, 0x41, 0x53];
const POP_SCRATCH: &[u8] = &[0x41, 0x5b, 0x41, 0x5a, 0x41, 0x59, 0x41, 0x58, 0x5f, 0x5e, 0x5a, 0x59, 0x58];
const PUSH_VECTORS: &[u8] = &[0x48, 0x81, 0xec, 0, 2, 0, 0, 0x0f, 0xae, 0x04, 0x24]; // sub rsp, 512; fxsave [rsp]
const POP_VECTORS: &[u8] = &[0x0f, 0xae, 0x0c, 0x24, 0x48, 0x81, 0xc4, 0, 2, 0, 0]; // fxrstor [rsp]; add rsp, 512
const CALL_FIRST: &[u8] = &[0xff, 0xd7]; // call rdi

const FRAME_BOUNDS: &[u8] = &[0x48, 0x8d, 0x44, 0x24, 0x08, 0x48, 0x89, 0xea]; // lea rax, [rsp + 8]; mov rdx, rbp
/// A signal's handler may overwrite whatever lies below `%rsp`, so that is never above either copy.
#[rustfmt::skip]
const SLIDE_FRAME: &[u8] = &[
    0x58,                         //        pop rax
    0x48, 0x89, 0xe2,             //        mov rdx, rsp
    0x48, 0x39, 0xe7,             //        cmp rdi, rsp
    0x77, 0x18,                   //        ja up
    0x48, 0x89, 0xfc,             //        mov rsp, rdi
    0x31, 0xc9,                   //        xor ecx, ecx
    0x4c, 0x8b, 0x04, 0x0a,       // down:  mov r8, [rdx + rcx]
    0x4c, 0x89, 0x04, 0x0f,       //        mov [rdi + rcx], r8
    0x48, 0x83, 0xc1, 0x08,       //        add rcx, 8
    0x48, 0x39, 0xf1,             //        cmp rcx, rsi
    0x72, 0xef,                   //        jb down
    0xeb, 0x10,                   //        jmp done
    0x4c, 0x8b, 0x44, 0x32, 0xf8, // up:    mov r8, [rdx + rsi - 8]
    0x4c, 0x89, 0x44, 0x37, 0xf8, //        mov [rdi + rsi - 8], r8
    0x48, 0x83, 0xee, 0x08,       //        sub rsi, 8
    0x77, 0xf0,                   //        ja up
    0x48, 0x89, 0xfc,             // done:  mov rsp, rdi
    0x50,                         //        push rax
];

const SAVE_FIRST: &[u8] = &[0x0f, 0x11, 0x44, 0x24, 0xf0]; // movups [rsp - 16], xmm0
const SAVE_SECOND: &[u8] = &[0x0f, 0x11, 0x4c, 0x24, 0xe0]; // movups [rsp - 32], xmm1
const SAVE_LONG: &[u8] = &[0x48, 0x89, 0x7c, 0x24, 0xf0]; // mov [rsp - 16], rdi
const PUSH_FIRST: &[u8] = &[0xdb, 0x6c, 0x24, 0xf0]; // fld tbyte [rsp - 16]
const PUSH_SECOND: &[u8] = &[0xdb, 0x6c, 0x24, 0xe0]; // fld tbyte [rsp - 32]
const PUSH_DOUBLE: &[u8] = &[0xdd, 0x44, 0x24, 0xf0]; // fld qword [rsp - 16]
const PUSH_LONG: &[u8] = &[0xdf, 0x6c, 0x24, 0xf0]; // fild qword [rsp - 16]
const POP: &[u8] = &[0xdb, 0x7c, 0x24, 0xf0]; // fstp tbyte [rsp - 16]
const POP_FLOAT: &[u8] = &[0xd9, 0x5c, 0x24, 0xf0]; // fstp dword [rsp - 16]
const POP_DOUBLE: &[u8] = &[0xdd, 0x5c, 0x24, 0xf0]; // fstp qword [rsp - 16]
const POP_LONG: &[u8] = &[0xdd, 0x4c, 0x24, 0xf0]; // fisttp qword [rsp - 16]
const FETCH: &[u8] = &[0x0f, 0x10, 0x44, 0x24, 0xf0]; // movups xmm0, [rsp - 16]
const FETCH_LONG: &[u8] = &[0x48, 0x8b, 0x44, 0x24, 0xf0]; // mov rax, [rsp - 16]
const ADD: &[u8] = &[0xde, 0xc1]; // faddp st1, st0
const SUBTRACT: &[u8] = &[0xde, 0xe9]; // fsubp st1, st0
const MULTIPLY: &[u8] = &[0xde, 0xc9]; // fmulp st1, st0
const DIVIDE: &[u8] = &[0xde, 0xf9]; // fdivp st1, st0
const COMPARE: &[u8] = &[0xdf, 0xe9, 0xdd, 0xd8]; // fucomip st0, st1; fstp st0
const FETCH_FLAGS: &[u8] = &[0x9f, 0x0f, 0xb6, 0xc4]; // lahf; movzx eax, ah

impl Routine {
    /// For `CallVariadic`, the last four bytes are the displacement of the jump, which is yet to be relocated.
    pub(crate) fn code(self) -> Vec<u8> {
        const RETURN_ADDRESS_SIZE: u32 = 8;
        match self {
            Self::CallVariadic(_) => [SET_VECTOR_COUNT, JUMP, &[0; 4]].concat(),
            Self::CallVariadicPointer(offset) => {
                [SET_VECTOR_COUNT, JUMP_THROUGH_STACK, &(offset + RETURN_ADDRESS_SIZE).to_le_bytes()].concat()
            }
            Self::CallPreserving => [PUSH_SCRATCH, PUSH_VECTORS, CALL_FIRST, POP_VECTORS, POP_SCRATCH, RETURN].concat(),
            Self::FrameBounds => [FRAME_BOUNDS, RETURN].concat(),
            Self::SlideFrame => [SLIDE_FRAME, RETURN].concat(),
            Self::Sse(operation) => [sse_code(operation), RETURN].concat(),
            Self::X87(operation) => [&operation.code(), RETURN].concat(),
        }
    }

    /// A name that no C++ entity can have.
    pub(crate) fn name<'a>(self, function_name: impl FnOnce(FunctionId) -> &'a str) -> String {
        match self {
            Self::CallVariadic(function) => format!("{}.variadic", function_name(function)),
            Self::CallVariadicPointer(offset) => format!("pointer{offset}.variadic"),
            Self::CallPreserving => "call.preserving".to_owned(),
            Self::FrameBounds => "frame.bounds".to_owned(),
            Self::SlideFrame => "frame.slide".to_owned(),
            Self::Sse(operation) => format!("sse.{}", operation.name()),
            Self::X87(operation) => format!("x87.{operation:?}"),
        }
    }
}

impl X87 {
    fn code(self) -> Vec<u8> {
        let arithmetic = |operation| [SAVE_FIRST, SAVE_SECOND, PUSH_FIRST, PUSH_SECOND, operation, POP, FETCH].concat();
        match self {
            Self::Add => arithmetic(ADD),
            Self::Subtract => arithmetic(SUBTRACT),
            Self::Multiply => arithmetic(MULTIPLY),
            Self::Divide => arithmetic(DIVIDE),
            Self::Compare => [SAVE_FIRST, SAVE_SECOND, PUSH_SECOND, PUSH_FIRST, COMPARE, FETCH_FLAGS].concat(),
            Self::FromDouble => [SAVE_FIRST, PUSH_DOUBLE, POP, FETCH].concat(),
            Self::FromLong => [SAVE_LONG, PUSH_LONG, POP, FETCH].concat(),
            Self::ToFloat => [SAVE_FIRST, PUSH_FIRST, POP_FLOAT, FETCH].concat(),
            Self::ToDouble => [SAVE_FIRST, PUSH_FIRST, POP_DOUBLE, FETCH].concat(),
            Self::ToLong => [SAVE_FIRST, PUSH_FIRST, POP_LONG, FETCH_LONG].concat(),
            Self::Push => [SAVE_FIRST, PUSH_FIRST].concat(),
            Self::Pop => [POP, FETCH].concat(),
        }
    }
}

fn sse_code(operation: SseOperation) -> &'static [u8] {
    use SseOperation as Op;
    match operation {
        Op::Reciprocals => &[0x0f, 0x53, 0xc0],
        Op::ReciprocalRoots => &[0x0f, 0x52, 0xc0],
        Op::MultiplyHigh => &[0x66, 0x0f, 0xe5, 0xc1],
        Op::MultiplyHighUnsigned => &[0x66, 0x0f, 0xe4, 0xc1],
        Op::MultiplyEvenInts => &[0x66, 0x0f, 0xf4, 0xc1],
        Op::SumDifferences => &[0x66, 0x0f, 0xf6, 0xc1],
        Op::RoundFloats => &[0x66, 0x0f, 0x5b, 0xc0],
        Op::RoundDoubles => &[0xf2, 0x0f, 0xe6, 0xc0],
        Op::RoundFloat => &[0xf3, 0x0f, 0x2d, 0xc0],
        Op::RoundFloatToLong => &[0xf3, 0x48, 0x0f, 0x2d, 0xc0],
        Op::RoundDouble => &[0xf2, 0x0f, 0x2d, 0xc0],
        Op::RoundDoubleToLong => &[0xf2, 0x48, 0x0f, 0x2d, 0xc0],
        Op::TruncateFloat => &[0xf3, 0x0f, 0x2c, 0xc0],
        Op::TruncateFloatToLong => &[0xf3, 0x48, 0x0f, 0x2c, 0xc0],
        Op::TruncateDouble => &[0xf2, 0x0f, 0x2c, 0xc0],
        Op::TruncateDoubleToLong => &[0xf2, 0x48, 0x0f, 0x2c, 0xc0],
        // stmxcsr [rsp - 4]; mov eax, [rsp - 4]
        Op::ReadControl => &[0x0f, 0xae, 0x5c, 0x24, 0xfc, 0x8b, 0x44, 0x24, 0xfc],
        // mov [rsp - 4], edi; ldmxcsr [rsp - 4]
        Op::WriteControl => &[0x89, 0x7c, 0x24, 0xfc, 0x0f, 0xae, 0x54, 0x24, 0xfc],
        // rdtsc; shl rdx, 32; or rax, rdx
        Op::ReadTimeStamp => &[0x0f, 0x31, 0x48, 0xc1, 0xe2, 0x20, 0x48, 0x09, 0xd0],
        Op::Pause => &[0xf3, 0x90],
        Op::FlushLine => &[0x0f, 0xae, 0x3f],
        Op::LoadFence => &[0x0f, 0xae, 0xe8],
        _ => unreachable!("Cranelift has {operation:?}"),
    }
}
