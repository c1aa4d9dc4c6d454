//! The System V calling convention for x86-64 (psABI 3.2.3): where each argument and result travels.
//!
//! Cranelift is told only about scalars that are known to fit in registers and words that are known not to, so every
//! decision is made here.

use glassc_lowering::ir::{Field, FloatKind, Record, RecordKind, Type, TypeId, Types};
use smallvec::SmallVec;

pub(crate) const INTEGER_REGISTERS: u32 = 6;
pub(crate) const VECTOR_REGISTERS: u32 = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Bank {
    Integer,
    Vector,
}

/// An eightbyte of a value, what is left of one, or a whole vector, that travels in a register.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Piece {
    pub(crate) bank: Bank,
    pub(crate) offset: u64,
    pub(crate) size: u64,
}

pub(crate) type Pieces = SmallVec<[Piece; 2]>;

/// How a type travels while registers last.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Passing {
    /// None at all for `void` and for an empty class.
    Registers(Pieces),
    /// On the stack as an argument, in `st0` as a result.
    X87,
    /// A complex `long double`: on the stack as an argument, in `st0` and `st1` as a result.
    ComplexX87,
    /// On the stack as an argument, through a hidden pointer as a result.
    Memory,
}

impl Passing {
    /// How many a result takes.
    pub(crate) fn x87_registers(&self) -> u64 {
        match self {
            Self::Registers(_) | Self::Memory => 0,
            Self::X87 => 1,
            Self::ComplexX87 => 2,
        }
    }
}

/// Where one argument of a call is.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Location {
    Registers(Pieces),
    Stack { offset: u64 },
}

/// Hands out registers and stack space to the arguments of one call, from left to right.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Allocation {
    pub(crate) integers: u32,
    pub(crate) vectors: u32,
    pub(crate) stack_size: u64,
}

impl Allocation {
    pub(crate) fn for_result(result: &Passing) -> Self {
        Self { integers: u32::from(*result == Passing::Memory), ..Self::default() }
    }

    /// An argument goes into registers whole or not at all, and a later, smaller one may still get some.
    pub(crate) fn place(&mut self, types: &Types, ty: TypeId) -> Location {
        if let Passing::Registers(pieces) = classify(types, ty) {
            let integers = self.integers + count(&pieces, Bank::Integer);
            let vectors = self.vectors + count(&pieces, Bank::Vector);
            if integers <= INTEGER_REGISTERS && vectors <= VECTOR_REGISTERS {
                (self.integers, self.vectors) = (integers, vectors);
                return Location::Registers(pieces);
            }
        }
        if holds_no_data(types, ty) {
            return Location::Registers(Pieces::new());
        }
        let offset = self.stack_size.next_multiple_of(types.align(ty));
        self.stack_size = offset + types.size(ty).next_multiple_of(8);
        Location::Stack { offset }
    }
}

pub(crate) fn count(pieces: &[Piece], bank: Bank) -> u32 {
    pieces.iter().filter(|piece| piece.bank == bank).count() as u32
}

pub(crate) fn classify(types: &Types, ty: TypeId) -> Passing {
    match classify_bytes(types, ty) {
        Passing::Memory if holds_no_data(types, ty) => Passing::Registers(Pieces::new()),
        passing => passing,
    }
}

/// g++ gives such a class no memory, however large it is. Its unnamed bit-fields still use up registers.
pub(crate) fn holds_no_data(types: &Types, ty: TypeId) -> bool {
    match types[ty] {
        Type::Array { element, length } => length == 0 || holds_no_data(types, element),
        Type::Record(record) => {
            let Record { fields, oddities, .. } = &types[record];
            let is_padding = |field: &Field| match field.bits {
                Some(_) => oddities.has_only_unnamed_bit_fields,
                None => holds_no_data(types, field.ty),
            };
            fields.iter().all(is_padding)
        }
        _ => false,
    }
}

fn classify_bytes(types: &Types, ty: TypeId) -> Passing {
    let size = types.size(ty);
    if ty == TypeId::VOID {
        return Passing::Registers(Pieces::new());
    }
    let part = types.as_record(ty).and_then(|record| types.floating_part(record));
    if part.is_some_and(|part| types[part] == Type::Float(FloatKind::LongDouble)) {
        return Passing::ComplexX87;
    }
    if size > 16 {
        return Passing::Memory;
    }
    let mut classes = [Class::None; 2];
    classify_part(types, ty, 0, &mut classes);
    if classes == [Class::X87, Class::X87Upper] {
        return Passing::X87;
    }
    let mut pieces = Pieces::new();
    if classes == [Class::Sse, Class::SseUpper] {
        pieces.push(Piece { bank: Bank::Vector, offset: 0, size });
        return Passing::Registers(pieces);
    }
    for (class, offset) in classes.into_iter().zip([0, 8]) {
        let bank = match class {
            Class::None => continue,
            Class::Integer => Bank::Integer,
            Class::Sse | Class::SseUpper => Bank::Vector,
            Class::X87 | Class::X87Upper | Class::Memory => return Passing::Memory,
        };
        pieces.push(Piece { bank, offset, size: (size - offset).min(8) });
    }
    Passing::Registers(pieces)
}

/// The offsets at which the scalars of a small type begin and end, as bits.
pub(crate) fn boundaries(types: &Types, ty: TypeId) -> u64 {
    let at = |offset: u64, bits: u64| bits.unbounded_shl(offset.min(64) as u32);
    match types[ty] {
        Type::Array { element, length } => {
            (0..length.min(16)).fold(0, |all, index| all | at(index * types.size(element), boundaries(types, element)))
        }
        Type::Record(record) => {
            let fields = types[record].fields.iter().filter(|field| field.bits.is_none());
            fields.fold(0, |all, field| all | at(field.offset, boundaries(types, field.ty)))
        }
        _ => 1 | at(types.size(ty), 1),
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Class {
    None,
    Integer,
    Sse,
    SseUpper,
    X87,
    X87Upper,
    Memory,
}

impl Class {
    fn merge(self, other: Self) -> Self {
        match (self, other) {
            _ if self == other => self,
            (Self::None, class) | (class, Self::None) => class,
            (Self::Memory, _) | (_, Self::Memory) => Self::Memory,
            (Self::Integer, _) | (_, Self::Integer) => Self::Integer,
            (Self::Sse | Self::SseUpper, Self::Sse | Self::SseUpper) => Self::Sse,
            _ => Self::Memory,
        }
    }
}

fn classify_part(types: &Types, ty: TypeId, offset: u64, classes: &mut [Class; 2]) {
    let size = types.size(ty);
    match types[ty] {
        Type::Array { element, .. } => classify_array(types, element, offset..offset + size, classes),
        Type::Record(_) if size == 0 && offset.is_multiple_of(8) => {}
        Type::Record(record) if types[record].kind == RecordKind::Vector => {
            mark(
                classes,
                offset,
                size,
                if offset.is_multiple_of(size) { small_vector(types, &types[record]) } else { Class::Memory },
            );
            if size == 16 {
                classes[1] = if classes[1] == Class::Sse { Class::SseUpper } else { classes[1] };
            }
        }
        Type::Record(record) => {
            let record = &types[record];
            if record.is_union && record.oddities.has_zero_width_bit_field {
                mark(classes, offset, 1, Class::Integer);
            }
            if record.oddities.ends_in_flexible_array {
                *classes = [Class::Memory; 2];
            }
            for field in &record.fields {
                match field.bits {
                    // In a union, g++ takes a bit-field for the least integer that holds it.
                    Some(_) if record.is_union && !offset.is_multiple_of(field.size.next_power_of_two()) => {
                        mark(classes, offset, field.size, Class::Memory)
                    }
                    Some(_) => mark(classes, offset + field.offset, field.size, Class::Integer),
                    None => classify_part(types, field.ty, offset + field.offset, classes),
                }
            }
        }
        _ if !offset.is_multiple_of(size) => mark(classes, offset, size, Class::Memory),
        Type::Float(FloatKind::LongDouble) => {
            mark(classes, offset, 8, Class::X87);
            mark(classes, offset + 8, 8, Class::X87Upper);
        }
        Type::Float(FloatKind::Quad) | Type::Vector { .. } => {
            mark(classes, offset, 8, Class::Sse);
            mark(classes, offset + 8, 8, Class::SseUpper);
        }
        Type::Float(_) => mark(classes, offset, size, Class::Sse),
        _ => mark(classes, offset, size, Class::Integer),
    }
}

/// g++ has no register mode for one floating lane, and keeps up to four bytes of integers in an integer.
fn small_vector(types: &Types, vector: &Record) -> Class {
    match &vector.fields[..] {
        [only] if matches!(types[only.ty], Type::Float(_)) => Class::Memory,
        _ if vector.size < 8 => Class::Integer,
        _ => Class::Sse,
    }
}

/// g++ looks at the first element only, even where there is none, and repeats its classes over the array's eightbytes.
fn classify_array(types: &Types, element: TypeId, bytes: std::ops::Range<u64>, classes: &mut [Class; 2]) {
    let (first, end) = (bytes.start as usize / 8, bytes.end.div_ceil(8) as usize);
    let period = (bytes.start % 8 + types.size(element)).div_ceil(8).max(1) as usize;
    let mut of_element = [if period > 2 { Class::Memory } else { Class::None }; 2];
    if first < end && period <= 2 {
        classify_part(types, element, bytes.start % 8, &mut of_element);
    }
    if of_element.contains(&Class::Memory) {
        of_element = [Class::Memory; 2];
    }
    for (index, class) in classes.iter_mut().take(end).skip(first).enumerate() {
        *class = class.merge(of_element[index % period]);
    }
}

fn mark(classes: &mut [Class; 2], offset: u64, size: u64, class: Class) {
    for (eightbyte, start) in classes.iter_mut().zip([0, 8]) {
        if size > 0 && offset < start + 8 && start < offset + size {
            *eightbyte = eightbyte.merge(class);
        }
    }
}
