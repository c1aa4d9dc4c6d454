//! Global variables, vtables and type information, with their initial values.

use glassc_lowering::ir::{Data, GlobalId, GlobalRole, Item, Linkage, StringLiteral, Target, Type, TypeId};
use rustc_hash::FxHashSet;

use super::linker_suffix;
use crate::c::code::{BREAK, Code};
use crate::c::listing::Writer;
use crate::c::selection::references;
use crate::c::shape::Form;
use crate::c::unit::{Unit, braced};

pub fn define(unit: &Unit, defined: &[Item], out: &mut Writer) {
    let span_of = |id: GlobalId| unit.module.globals[id].symbol.span;
    let globals = defined.iter().filter_map(|item| if let Item::Global(id) = item { Some(*id) } else { None });
    let mut globals: Vec<_> = globals.collect();
    // Class by class, each table follows those that it points into.
    for of_one_class in globals.chunk_by_mut(|&one, &other| span_of(one) == span_of(other)) {
        of_one_class.sort_by_key(|&id| match unit.module.globals[id].role {
            GlobalRole::Variable | GlobalRole::Guard | GlobalRole::TypeName => 0,
            GlobalRole::TypeInfo(_) => 1,
            GlobalRole::Vtable(_) => 2,
            GlobalRole::ConstructionVtable { .. } => 3,
            GlobalRole::Vtt(_) => 4,
        });
    }
    let mut undeclared: FxHashSet<_> = globals.iter().copied().collect();
    for id in globals {
        undeclared.remove(&id);
        for reference in references(unit.module, Item::Global(id), |_| {}) {
            if let Item::Global(later) = reference
                && undeclared.remove(&later)
            {
                declare(unit, later, true, out);
            }
        }
        definition(unit, id, out);
    }
    out.end_paragraph();
}

pub fn declare(unit: &Unit, id: GlobalId, is_defined: bool, out: &mut Writer) {
    let symbol = &unit.module.globals[id].symbol;
    let storage = if is_defined && symbol.linkage == Linkage::Internal { "static " } else { "extern " };
    unit.attribute(Item::Global(id), out);
    out.line(&format!("{storage}{};", head(unit, id)));
}

fn head(unit: &Unit, id: GlobalId) -> String {
    let (global, name) = (&unit.module.globals[id], &unit.globals[id]);
    let thread = if global.thread_local { "__thread " } else { "" };
    let declaration = unit.qualified_declaration(global.ty, if global.read_only { "const " } else { "" }, name);
    let is_over_aligned = global.data.is_some() && global.align > unit.types.align(global.ty);
    let attributes = is_over_aligned.then(|| format!("aligned({})", global.align)).into_iter().collect();
    format!("{thread}{declaration}{}", linker_suffix(unit, &global.symbol, name, attributes))
}

fn definition(unit: &Unit, id: GlobalId, out: &mut Writer) {
    let global = &unit.module.globals[id];
    let storage = if global.symbol.linkage == Linkage::Internal { "static " } else { "" };
    let head = format!("{storage}{}", head(unit, id));
    unit.attribute(Item::Global(id), out);
    match (&global.data, global.role) {
        (None | Some(Data::Zero), _) => out.line(&format!("{head};")),
        (Some(Data::Aggregate(parts)), role) if role != GlobalRole::Variable => {
            out.end_paragraph();
            out.remark(&global.symbol.title);
            out.open(&format!("{head} = {{"));
            table_rows(unit, id, parts, out);
            out.close("};");
            out.end_paragraph();
        }
        (Some(data @ Data::Aggregate(_)), _) => {
            out.line(&format!("{head} = {};", data_text(unit, data, global.ty)));
        }
        (Some(data), _) => out.line(&format!("{head} ={BREAK}{};", data_text(unit, data, global.ty))),
    }
}

/// One row for each entry of a table that the compiler made, under the index that code uses for it.
fn table_rows(unit: &Unit, id: GlobalId, parts: &[(u64, Data)], out: &mut Writer) {
    let (ty, notes) = (unit.module.globals[id].ty, &unit.module.links.slot_notes[id]);
    let print = |data: &Data, ty, form| value(unit, data, ty, form);
    if let Type::Array { element, .. } = unit.types[ty] {
        for (index, part) in parts {
            out.explain(notes.get(*index as usize).map_or("", String::as_str));
            out.line(&format!("[{index}] = {},", print(part, element, Form::Complete)));
        }
    } else {
        unit.initializer_items((ty, Form::Complete), parts, print)
            .iter()
            .for_each(|item| out.line(&format!("{item},")));
    }
}

pub fn data_text(unit: &Unit, data: &Data, ty: TypeId) -> String {
    value(unit, data, ty, Form::Complete)
}

fn value(unit: &Unit, data: &Data, ty: TypeId, form: Form) -> String {
    match data {
        Data::Zero if unit.types.is_aggregate(ty) => value(unit, &Data::Aggregate(Vec::new()), ty, form),
        Data::Zero if unit.types.is_vector(ty) => "{}".to_owned(),
        Data::Int(bits) if unit.types.is_vector(ty) => braced(unit.lanes(*bits, ty)),
        Data::Zero if matches!(unit.types[ty], Type::Float(_)) => "0".to_owned(),
        Data::Zero => unit.converted_constant(0, ty).item(),
        Data::Int(value) => unit.converted_constant(*value, ty).item(),
        Data::Float(bits) => unit.float(*bits, ty).item(),
        Data::Bytes(bytes) => {
            let unit_size = unit.types.element(ty).map_or(1, |element| unit.types.size(element)) as u8;
            unit.string(&StringLiteral { bytes: bytes.clone(), unit_size }, ty).item()
        }
        Data::Address { target, addend } => {
            let address = address(unit, target, *addend, ty);
            if unit.pointee(ty).is_some() { address } else { unit.cast(address, ty) }.item()
        }
        Data::Aggregate(parts) => unit.initializer((ty, form), parts, |part, ty, form| value(unit, part, ty, form)),
    }
}

fn address(unit: &Unit, target: &Target, addend: i64, ty: TypeId) -> Code {
    let start = match target {
        Target::Function(id) => Code::atom(&unit.functions[*id]),
        Target::String(string) => unit.string(string, ty),
        Target::Global(id) => {
            let name = Code::atom(&unit.globals[*id]);
            let Type::Array { element, .. } = unit.types[unit.module.globals[*id].ty] else {
                return displaced(name.prefixed("&"), addend);
            };
            let stride = unit.types.size(element) as i64;
            if addend > 0 && addend.checked_rem(stride) == Some(0) {
                return name.suffixed(&format!("[{}]", addend / stride)).prefixed("&");
            }
            name
        }
    };
    displaced(start, addend)
}

fn displaced(start: Code, addend: i64) -> Code {
    if addend == 0 { start } else { start.plus_bytes(addend.into()).cast("void *") }
}
