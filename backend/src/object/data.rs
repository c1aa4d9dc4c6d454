//! The bytes of a global variable's initial value.

use glassc_lowering::ir::{BitRange, Data, Target, Type, TypeId, Types};

/// A value as it lies in memory.
pub(super) struct Image<'a> {
    pub(super) size: usize,
    /// Empty while everything is zero, so that a huge zeroed array costs nothing.
    pub(super) bytes: Vec<u8>,
    pub(super) pointers: Vec<Pointer<'a>>,
}

pub(super) struct Pointer<'a> {
    pub(super) offset: usize,
    pub(super) target: &'a Target,
    pub(super) addend: i64,
}

pub(super) fn lay_out<'a>(types: &Types, ty: TypeId, value: &'a Data) -> Image<'a> {
    let mut image = Image { size: types.size(ty) as usize, bytes: Vec::new(), pointers: Vec::new() };
    image.add(types, ty, value, 0);
    image
}

impl<'a> Image<'a> {
    fn add(&mut self, types: &Types, ty: TypeId, value: &'a Data, offset: usize) {
        let size = types.size(ty) as usize;
        match value {
            Data::Zero | Data::Int(0) | Data::Float(0) => {}
            Data::Int(value) => self.bytes_at(offset, size).copy_from_slice(&value.to_le_bytes()[..size]),
            Data::Float(bits) => self.bytes_at(offset, size).copy_from_slice(&bits.to_le_bytes()[..size]),
            Data::Bytes(bytes) => {
                let length = if size == 0 { bytes.len() } else { bytes.len().min(size) };
                self.bytes_at(offset, length).copy_from_slice(&bytes[..length]);
            }
            Data::Address { target, addend } => {
                self.bytes_at(offset, size);
                self.pointers.push(Pointer { offset, target, addend: *addend });
            }
            Data::Aggregate(parts) => {
                parts.iter().for_each(|(index, part)| self.add_part(types, ty, *index, part, offset));
            }
        }
    }

    fn add_part(&mut self, types: &Types, whole: TypeId, index: u64, value: &'a Data, offset: usize) {
        if let Type::Array { element, .. } = types[whole] {
            return self.add(types, element, value, offset + (index * types.size(element)) as usize);
        }
        let field = types.field(whole, index as u32);
        let offset = offset + field.offset as usize;
        match (field.bits, value) {
            (Some(range), &Data::Int(value)) => self.add_bits(range, value, offset),
            _ => self.add(types, field.ty, value, offset),
        }
    }

    fn add_bits(&mut self, range: BitRange, value: i128, offset: usize) {
        for bit in (0..range.width.min(i128::BITS)).filter(|bit| value >> bit & 1 == 1) {
            let position = (range.start + bit) as usize;
            self.bytes_at(offset + position / 8, 1)[0] |= 1 << (position % 8);
        }
    }

    /// The initialiser of a flexible array member makes an object larger than its type.
    fn bytes_at(&mut self, offset: usize, length: usize) -> &mut [u8] {
        self.size = self.size.max(offset + length);
        self.bytes.resize(self.size, 0);
        &mut self.bytes[offset..offset + length]
    }
}
