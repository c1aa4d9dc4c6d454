//! Each fault that the verifier must find, in the smallest function that has it.

use super::{Form, first_fault};
use crate::ir::*;

/// The fault of `void f(bool chosen)` with these statements, which may name `chosen` and an `int` called `number`.
fn fault(form: Form, write: impl FnOnce(&Place, &Place) -> Block) -> String {
    let mut module = Module::default();
    let parameters = vec![TypeId::BOOL];
    let signature = Signature { parameters, result: TypeId::VOID, variadic: false, has_result_pointer: false };
    let ty = module.types.intern(Type::Function(signature));
    let function = module.functions.push(Function::new(Symbol::internal("f".to_owned()), ty));
    let mut body = Body::default();
    let [chosen, number] = [("chosen", TypeId::BOOL), ("number", TypeId::INT)].map(|(name, ty)| {
        Place::new(PlaceKind::Local(body.locals.push(Local::new(name.to_owned(), ty, &module.types))), ty)
    });
    body.parameters.extend(chosen.root_local());
    body.block = write(&chosen, &number);
    first_fault(&module, function, &body, form).unwrap_or_default()
}

fn stmt(kind: StmtKind) -> Stmt {
    Stmt::new(kind, Span::default())
}

fn set(place: &Place) -> Stmt {
    stmt(StmtKind::Expr(place.clone().assign(Expr::int(1, TypeId::INT))))
}

fn read(place: &Place) -> Stmt {
    stmt(StmtKind::Expr(place.clone().read()))
}

fn branch(condition: &Place, then: Block, otherwise: Block) -> Stmt {
    stmt(StmtKind::If { condition: condition.clone().read(), then, otherwise })
}

#[test]
fn a_local_must_be_set_on_every_path() {
    let one_arm = fault(Form::Undeclared, |chosen, n| vec![branch(chosen, vec![set(n)], vec![]), read(n)]);
    assert!(one_arm.contains("may be read before it is set"));
    let both_arms = fault(Form::Undeclared, |chosen, n| vec![branch(chosen, vec![set(n)], vec![set(n)]), read(n)]);
    assert_eq!(both_arms, "");
}

#[test]
fn a_local_must_be_in_scope() {
    let declare = |n: &Place| stmt(StmtKind::Declare(n.root_local().unwrap(), None));
    let outside = fault(Form::Declared, |_, n| vec![stmt(StmtKind::Block(vec![declare(n)])), set(n)]);
    assert_eq!(outside, "`number` is out of scope");
    assert_eq!(fault(Form::Declared, |_, n| vec![declare(n), set(n)]), "");
}

#[test]
fn types_must_agree() {
    assert!(fault(Form::Undeclared, |chosen, _| vec![set(chosen)]).contains("the types disagree"));
}

#[test]
fn a_jump_must_have_a_target() {
    assert_eq!(fault(Form::Declared, |_, _| vec![stmt(StmtKind::Break)]), "a `break` has nothing to leave");
}
