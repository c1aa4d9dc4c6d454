//! A `switch` on a known value is just the statements of one case.

use crate::ir::{Block, Expr, Stmt, StmtKind};
use crate::optimize::context::Context;
use crate::optimize::flat;
use crate::optimize::fold;
use crate::optimize::jumps::Jumps;

/// Takes them out of the body, unless some jump needs the rest.
pub fn take_chosen(context: Context, value: &Expr, body: &mut Block) -> Option<Block> {
    let number = value.as_int().filter(|_| context.types.size(value.ty) <= 8)?;
    let bound = |bound| fold::integer(context, bound, value.ty).and_then(|it| it.as_int());
    let is_case = |stmt: &Stmt| matches!(stmt.kind, StmtKind::Case { .. } | StmtKind::Default);
    let is_break = |stmt: &Stmt| matches!(stmt.kind, StmtKind::Break);
    let matches = |stmt: &Stmt| matches!(stmt.kind, StmtKind::Case { low, high } if (bound(low)..=bound(high)).contains(&Some(number)));

    let default = || body.iter().position(|stmt| matches!(stmt.kind, StmtKind::Default));
    let start = body.iter().position(matches).or_else(default).unwrap_or(body.len());
    let jump = body[start..].iter().position(flat::is_jump).map(|distance| start + distance);
    let end = jump.map_or(body.len(), |jump| jump + usize::from(!is_break(&body[jump])));
    let is_in_the_way = |(position, stmt): (usize, &Stmt)| {
        let jumps = Jumps::within(std::slice::from_ref(stmt));
        match (start..end).contains(&position) {
            true => jumps.has_foreign_case || flat::contains([stmt], is_break),
            false => jumps.may_be_entered(),
        }
    };
    let is_tangled = body.iter().enumerate().filter(|(_, stmt)| !is_case(stmt)).any(is_in_the_way);
    (!is_tangled).then(|| body.drain(start..end).filter(|stmt| !is_case(stmt)).collect())
}
