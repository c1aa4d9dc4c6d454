//! What a checked unit tells the run-time support before anything else runs: the parts of the check that it was built
//! with, and where its static variables lie.

use super::variables::variable_entry;
use super::{address, call_hook, description, parts};
use crate::ir::{
    Block, Body, Expr, Function, GlobalId, Item, Linkage, Module, Origin, Place, PlaceKind, Signature, Span, Stmt,
    StmtKind, Symbol, Type, TypeId,
};
use crate::transform::shorthand::size;
use crate::unit::{Runtime, Unit};

const GAP: u8 = 32;

pub(super) fn statements(unit: &mut Unit<'_>) -> Block {
    let defines = |is_wanted: fn(&str) -> bool, fact: u8| {
        let mut defined =
            unit.module.functions.values().filter(|it| it.body.is_some() && it.symbol.origin == Origin::User);
        if defined.any(|function| is_wanted(&function.symbol.mangled)) { fact } else { 0 }
    };
    let is_allocation = |symbol: &str| ["_Znw", "_Zna", "_Zdl", "_Zda"].iter().any(|start| symbol.starts_with(start));
    let facts = defines(|symbol| symbol == "main", parts::HAS_MAIN) | defines(is_allocation, parts::REPLACES_NEW);
    let parts = Expr::int((unit.options.checks | facts).into(), TypeId::CHAR);
    let mut calls = vec![call_hook(unit, Runtime::Enable, vec![parts])];
    calls.extend(unit.module.globals.keys().filter_map(|global| announce(unit, global)));
    calls.into_iter().map(|call| Stmt::new(StmtKind::Expr(call), Span::default())).collect()
}

fn announce(unit: &mut Unit<'_>, id: GlobalId) -> Option<Expr> {
    let (program, module) = (unit.program, &mut unit.module);
    let (variable, global) = (module.links.globals[id]?, &mut module.globals[id]);
    let (symbol, ty) = (&global.symbol, global.ty);
    let bytes = u32::try_from(module.types.size(ty)).ok().filter(|&bytes| bytes > 0)?;
    // The initialiser of a flexible array makes an object larger than its type, and a section may be walked as a whole.
    let is_flexible = module.types.as_record(ty).is_some_and(|it| module.types[it].oddities.ends_in_flexible_array);
    let is_plain =
        !global.thread_local && symbol.section.is_none() && !is_flexible && !program[variable].is_automatic();
    if symbol.origin != Origin::User || !symbol.linkage.is_emitted() || !is_plain {
        return None;
    }
    // Another module's definition, or copy, would have no gap.
    if symbol.linkage == Linkage::Internal || (symbol.linkage == Linkage::Export && !unit.options.shared) {
        global.gap = GAP;
    }
    let gap = size(global.gap.into());
    let entry = variable_entry(unit, &program.variable_text(variable), program[variable].span, 0..bytes, false);
    let (place, entry) = (Place::new(PlaceKind::Global(id), ty), unit.table_entry(&entry));
    let arguments = vec![address(place), entry, description(unit, Some(program[variable].ty)), gap];
    Some(call_hook(unit, Runtime::Static, arguments))
}

pub(crate) fn run_first(module: &mut Module, block: Block) {
    let signature =
        Signature { parameters: Vec::new(), result: TypeId::VOID, variadic: false, has_result_pointer: false };
    let function =
        Function::new(Symbol::internal("__set_up_check".to_owned()), module.types.intern(Type::Function(signature)));
    let function = module.functions.push(Function { body: Some(Body { block, ..Body::default() }), ..function });
    module.initializers.insert(0, function);
    module.priorities.insert(function, 0);
    module.roots.push(Item::Function(function));
}
