//! The words for members and table entries that all ABIs share.

use glassc_frontend::program::{ClassId, FieldId, FunctionId, FunctionProperties, Owner, Program};

use super::Entry;

pub(super) const OWN_ADDRESS: &str = "an object takes a byte at least, to have an address of its own";

pub(super) fn field_declaration(program: &Program, id: FieldId) -> String {
    let field = &program[id];
    let declaration = program.declaration_text(field.ty, program.names.text(field.name));
    match field.bit_width {
        Some(width) => format!("{} : {width}", declaration.trim_end()),
        None => declaration.trim_end().to_owned(),
    }
}

/// `open(int) const`
pub(super) fn unqualified_function(program: &Program, function: FunctionId) -> String {
    let text = program.function_text(function);
    let qualifier = format!("{}::", program.owner_text(program[function].owner));
    text.strip_prefix(&qualifier).unwrap_or(&text).to_owned()
}

pub(super) fn figure(text: impl Into<String>, value: impl ToString) -> Entry {
    Entry { text: text.into(), value: value.to_string(), ..Entry::default() }
}

/// `this -= 16`, or nothing for no adjustment.
pub(super) fn fixed_step(subject: &str, bytes: i64) -> Option<String> {
    (bytes != 0).then(|| format!("{subject} {}= {}", if bytes < 0 { '-' } else { '+' }, bytes.unsigned_abs()))
}

/// What a thunk does around its call.
#[derive(Default)]
pub(super) struct Steps {
    pub before: Vec<String>,
    pub after: Vec<String>,
}

/// A slot of `class`'s table that leads to `function`, and was made for `introduced_by`.
pub(super) fn slot(
    program: &Program,
    class: ClassId,
    function: FunctionId,
    introduced_by: FunctionId,
    steps: Steps,
) -> Entry {
    let name = program.function_text(function);
    let is = |property| program[function].is(property);
    if is(FunctionProperties::PURE) || is(FunctionProperties::DELETED) {
        let note = if is(FunctionProperties::PURE) { "pure virtual" } else { "deleted" };
        return Entry { text: name, note: format!("{note}: a call ends the program"), ..Entry::default() };
    }
    if steps.before.is_empty() && steps.after.is_empty() {
        return Entry { text: name, note: origin(program, class, function, introduced_by), ..Entry::default() };
    }
    let steps: Vec<_> = steps.before.into_iter().chain([name]).chain(steps.after).collect();
    Entry { text: format!("thunk: {}", steps.join(", then ")), ..Entry::default() }
}

fn origin(program: &Program, class: ClassId, function: FunctionId, introduced_by: FunctionId) -> String {
    let overridden = &program[function].overrides;
    match overridden.iter().find(|&&it| it == introduced_by).or(overridden.first()) {
        _ if program[function].owner != Owner::Class(class) => "inherited".to_owned(),
        Some(&overridden) => format!("overrides {}", program.function_text(overridden)),
        None => "new".to_owned(),
    }
}

/// What a thunk does to a covariant result, in a model without Itanium's tables.
pub(super) fn result_steps(program: &Program, overrider: FunctionId, overridden: FunctionId) -> Vec<String> {
    let Some((_, location)) = crate::vtable::result_conversion(program, overrider, overridden) else {
        return Vec::new();
    };
    let to_base = location.virtual_base.map(|base| format!("result += offset to {}", program.class_text(base)));
    to_base.into_iter().chain(fixed_step("result", location.offset as i64)).collect()
}
