//! Gives a flat body its declarations back.
//!
//! Invariant: a local is declared by its first assignment only if every use is reached through that. The others, and
//! those whose address may outlive a block, are declared at the top of the function.

use cranelift_entity::EntitySet;

use super::flat::{self, as_assignment, as_local, blocks_of};
use crate::ir::{Block, Body, LocalId, Module, Stmt, StmtKind, Usage};

pub fn restore_declarations(module: &Module, body: &mut Body) {
    let usage = Usage::of(body, &module.functions);
    let mut declared = EntitySet::new();
    declared.extend(body.parameters.iter().copied());
    declare_in_place(&mut body.block, &usage, &mut declared);

    let is_missing = |local: LocalId| usage.locals[local].is_named() && !declared.contains(local);
    let missing = body.locals.iter().filter(|(id, _)| is_missing(*id));
    body.block.splice(..0, missing.map(|(id, local)| Stmt::new(StmtKind::Declare(id, None), local.span)));
}

fn declare_in_place(block: &mut Block, usage: &Usage, declared: &mut EntitySet<LocalId>) {
    for stmt in block {
        if let Some(local) = as_assignment(stmt).and_then(|(place, _)| as_local(place))
            && usage.locals[local].is_initialized_first
            && !usage.locals[local].is_address_taken
            && declared.insert(local)
        {
            stmt.kind = StmtKind::Declare(local, Some(flat::take_assigned_value(stmt)));
        } else if let StmtKind::Try(attempt) = &stmt.kind {
            declared.insert(attempt.exception);
        }
        blocks_of(stmt).into_iter().for_each(|inner| declare_in_place(inner, usage, declared));
    }
}
