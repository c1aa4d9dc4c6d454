//! The descriptions of types as globals, word by word as `runtime/support/src/types.rs` reads them. The module
//! `describe` decides what they say.

use glassc_frontend::linkage;
use glassc_frontend::program as cpp;

use super::{Datum, Unit};
use crate::describe::{self, Part};
use crate::ir::{Data, Global, GlobalRole, Linkage, Span, StringLiteral, Target, TypeId};
use crate::mangle;

const WORD: i64 = 8;
const HEADER_WORDS: usize = 7;
const PART_WORDS: usize = 4;

impl Unit<'_> {
    /// A class that is incomplete here may be described by another unit.
    pub(super) fn declare_description(&mut self, ty: cpp::Type) -> Global {
        let program = self.program;
        let (linkage, part_count) = match ty {
            _ if !self.is_describable(ty) => (Linkage::WeakImport, 0),
            _ if linkage::is_internal_type(program, ty) || self.has_variable_bound(ty) => {
                (Linkage::Internal, describe::describe(program, ty).parts.len())
            }
            _ => (Linkage::Inline, describe::describe(program, ty).parts.len()),
        };
        let name = match linkage {
            Linkage::Internal => format!("__glassc_local_type_{}", ty.as_u32()),
            _ => format!("__glassc_type_{}", mangle::type_encoding(program, ty.into())),
        };
        let words = self.array_of(TypeId::VOID_POINTER, HEADER_WORDS + PART_WORDS * part_count);
        let symbol = self.symbol(name, linkage, Span::default());
        Global { read_only: true, ..self.plain_global(symbol, words, GlobalRole::Variable) }
    }

    fn is_describable(&self, ty: cpp::Type) -> bool {
        let types = &self.program.types;
        types.class(types.innermost_element(ty)).is_none_or(|class| self.program[class].is_complete())
    }

    /// Such a type has no mangled name.
    fn has_variable_bound(&self, ty: cpp::Type) -> bool {
        match self.program.types.kind(ty) {
            cpp::TypeKind::Array { bound: cpp::Bound::Variable(_), .. } => true,
            cpp::TypeKind::Array { element: inner, .. }
            | cpp::TypeKind::Pointer(inner)
            | cpp::TypeKind::LvalueReference(inner)
            | cpp::TypeKind::RvalueReference(inner) => self.has_variable_bound(inner),
            _ => false,
        }
    }

    pub(super) fn description_data(&mut self, ty: cpp::Type) -> Data {
        let program = self.program;
        let description = describe::describe(program, ty);
        let codes = description.kind as u64 | u64::from(describe::flags(program, ty)) << 8 | program.align_of(ty) << 32;
        let mut words = vec![
            text_data(&program.type_text(ty)),
            Data::Int(program.size_of(ty).into()),
            Data::Int(codes.into()),
            description.element.map_or(Data::Int(0), |element| self.description_address(element)),
            Data::Int(description.count.into()),
            self.address_of(Datum::Description(ty), HEADER_WORDS as i64 * WORD),
            Data::Int(description.parts.len() as i128),
        ];
        words.extend(description.parts.iter().flat_map(|part| self.part_data(part)));
        Data::Aggregate((0..).zip(words).collect())
    }

    fn part_data(&mut self, part: &Part) -> [Data; PART_WORDS] {
        let codes = part.role as u64 | part.first_bit << 8 | u64::from(part.bit_width) << 16;
        [
            text_data(&part.name),
            self.description_address(part.ty),
            Data::Int(part.offset.into()),
            Data::Int(codes.into()),
        ]
    }

    pub fn description_address(&mut self, ty: cpp::Type) -> Data {
        self.address_of(Datum::Description(ty.unqualified()), 0)
    }
}

pub(crate) fn text_data(text: &str) -> Data {
    Data::Address { target: Target::String(StringLiteral::of(text)), addend: 0 }
}
