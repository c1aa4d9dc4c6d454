//! Which special members a class has, and why. Analysis has decided what each is; this finds the cause to name.

use glassc_frontend::operator::Operator;
use glassc_frontend::program::{
    Access, Class, ClassId, ClassProperties, Field, FieldId, Function, FunctionId, FunctionName, FunctionProperties,
    Program, SpecialMember, TypeKind,
};
use serde::Serialize;

use crate::text;

#[derive(Serialize)]
pub struct SpecialMemberReport {
    pub name: String,
    pub status: &'static str,
    pub noexcept: bool,
    /// May be empty.
    pub why: String,
}

const KINDS: [(SpecialMember, &str); 6] = [
    (SpecialMember::DefaultConstructor, "default constructor"),
    (SpecialMember::CopyConstructor, "copy constructor"),
    (SpecialMember::MoveConstructor, "move constructor"),
    (SpecialMember::CopyAssignment, "copy assignment"),
    (SpecialMember::MoveAssignment, "move assignment"),
    (SpecialMember::Destructor, "destructor"),
];

pub fn report(program: &Program, class: ClassId) -> Vec<SpecialMemberReport> {
    let report = |(kind, name)| {
        let question = Question { program, class: &program[class], kind, name };
        let ((status, why), member) = (question.answer(), question.member(question.class, kind));
        let noexcept = member.is_some_and(|member| is_noexcept(program, member));
        SpecialMemberReport { name: name.to_owned(), status, noexcept, why }
    };
    let comparisons = program.remarks.defaulted_comparisons.get(&program[class].ty).map_or(&[][..], Vec::as_slice);
    let comparisons = comparisons.iter().map(|&function| comparison(program, &program[class], function));
    KINDS.into_iter().map(report).chain(comparisons).collect()
}

fn is_noexcept(program: &Program, function: &Function) -> bool {
    !function.is(FunctionProperties::DELETED) && program.types.signature(function.ty).is_some_and(|it| it.is_noexcept)
}

/// [class.compare]
fn comparison(program: &Program, class: &Class, id: FunctionId) -> SpecialMemberReport {
    const MOST_NAMED: usize = 4;
    let function = &program[id];
    let bases = class.bases.iter().map(|base| program.class_text(base.class));
    let mut parts: Vec<_> =
        bases.chain(class.fields.iter().map(|&it| program.names.text(program[it].name).into())).collect();
    if parts.len() > MOST_NAMED {
        let others = parts.split_off(MOST_NAMED - 1).len();
        parts.push(format!("{others} more"));
    }
    let work = match parts.is_empty() {
        true => "has nothing to compare".to_owned(),
        false => format!("compares {}", text::listed(&parts, "and")),
    };
    let siblings = &program.remarks.defaulted_comparisons[&class.ty];
    let is_implicit = siblings.iter().any(|&other| other != id && program[other].span == function.span);
    let result = program.signature(id).result;
    let why = match function.name {
        _ if function.is(FunctionProperties::DELETED) => "a base or member cannot be compared".to_owned(),
        FunctionName::Operator(Operator::Spaceship) if program.types.class(result).is_some() => {
            format!("{work}; gives {}", program.type_text(result))
        }
        FunctionName::Operator(Operator::Equal) if is_implicit => format!("{work}; comes with the defaulted <=>"),
        FunctionName::Operator(Operator::Spaceship | Operator::Equal) => work,
        FunctionName::Operator(Operator::NotEqual) => "negates ==".to_owned(),
        _ => "compares the result of <=> with 0".to_owned(),
    };
    SpecialMemberReport {
        name: program.unqualified_name_text(function.name),
        status: if function.is(FunctionProperties::DELETED) { "deleted" } else { "synthesized" },
        noexcept: is_noexcept(program, function),
        why,
    }
}

struct Question<'a> {
    program: &'a Program,
    class: &'a Class,
    kind: SpecialMember,
    name: &'static str,
}

impl<'a> Question<'a> {
    fn answer(&self) -> (&'static str, String) {
        match self.member(self.class, self.kind) {
            None => ("absent", self.why_absent()),
            Some(member)
                if member.is(FunctionProperties::DELETED) && self.class.closure.is_some() && self.is_assignment() =>
            {
                ("deleted", self.why_closure_lacks())
            }
            Some(member) if member.is(FunctionProperties::DELETED) => {
                let is_written = !member.is(FunctionProperties::DEFAULTED);
                ("deleted", if is_written { "declared = delete".to_owned() } else { self.why_deleted(member) })
            }
            Some(member) if !member.is(FunctionProperties::DEFAULTED) => {
                let is_shunned = self.kind == SpecialMember::MoveConstructor && !is_noexcept(self.program, member);
                let why = if is_shunned { "it may throw, so a growing vector copies if it can" } else { "" };
                ("user-provided", why.to_owned())
            }
            Some(member) if member.is(FunctionProperties::TRIVIAL) => {
                let copies = !matches!(self.kind, SpecialMember::DefaultConstructor | SpecialMember::Destructor);
                ("trivial", if copies { "copies the bytes" } else { "does nothing" }.to_owned())
            }
            Some(member) => ("synthesized", self.why_synthesized(member)),
        }
    }

    fn methods(&self, class: &'a Class) -> impl Iterator<Item = &'a Function> + use<'a> {
        let program = self.program;
        class.methods.iter().map(move |&method| &program[method])
    }

    fn member(&self, class: &'a Class, kind: SpecialMember) -> Option<&'a Function> {
        let candidates = self.methods(class).filter(|method| method.special == Some(kind));
        candidates.min_by_key(|method| method.is(FunctionProperties::DELETED))
    }

    fn is_assignment(&self) -> bool {
        matches!(self.kind, SpecialMember::CopyAssignment | SpecialMember::MoveAssignment)
    }

    /// The first of these kinds that the user has declared.
    fn declared(&self, kinds: &[SpecialMember]) -> Option<&'static str> {
        let is_declared = |kind| self.member(self.class, kind).is_some_and(|it| !it.is(FunctionProperties::IMPLICIT));
        KINDS.into_iter().find(|&(kind, _)| kinds.contains(&kind) && is_declared(kind)).map(|(_, name)| name)
    }

    /// [class.default.ctor], [class.copy.ctor], [class.copy.assign]
    fn why_absent(&self) -> String {
        if self.class.closure.is_some() {
            return self.why_closure_lacks();
        }
        if self.kind == SpecialMember::DefaultConstructor {
            let has_others = self.methods(self.class).any(|method| method.name == FunctionName::Constructor);
            return format!(
                "{} is declared",
                if has_others { "another constructor" } else { "a constructor template" }
            );
        }
        let rivals = KINDS.map(|(kind, _)| kind);
        self.declared(&rivals[1..]).map(|rival| format!("a {rival} is declared")).unwrap_or_default()
    }

    /// [expr.prim.lambda.closure]
    fn why_closure_lacks(&self) -> String {
        let why = if self.class.fields.is_empty() { "before C++20, or with [=] or [&]," } else { "with captures" };
        format!("a lambda {why} has none")
    }

    fn why_deleted(&self, member: &Function) -> String {
        let is_copy = matches!(self.kind, SpecialMember::CopyConstructor | SpecialMember::CopyAssignment);
        let moves = self.declared(&[SpecialMember::MoveConstructor, SpecialMember::MoveAssignment]);
        if let Some(rival) = moves.filter(|_| is_copy && member.is(FunctionProperties::IMPLICIT)) {
            return format!("a {rival} is declared");
        }
        // A constructor must be able to destroy what it has built.
        let destructor = Question { kind: SpecialMember::Destructor, name: "destructor", ..*self };
        let unusable = || self.why_unusable().or_else(|| destructor.why_unusable().filter(|_| !self.is_assignment()));
        let in_union = || {
            let (part, _) = self.parts().find(|(_, class)| self.class.is_union() && !self.is_trivial_in(class))?;
            Some(format!("{part} has a non-trivial one, and a union cannot tell whether it is active"))
        };
        let unchangeable = self.class.fields.iter().find_map(|&field| self.why_unchangeable(field));
        unchangeable.or_else(unusable).or_else(in_union).unwrap_or_else(|| "a base or member does not allow it".into())
    }

    fn why_unchangeable(&self, id: FieldId) -> Option<String> {
        let field = &self.program[id];
        let (types, name) = (&self.program.types, self.program.names.text(field.name));
        let element = types.innermost_element(field.ty);
        let what = if types.is_reference(field.ty) {
            "a reference"
        } else if element.is_const() {
            "const"
        } else {
            return None;
        };
        let builds_itself = types
            .class(element)
            .map(|class| &self.program[class])
            .is_some_and(|class| !class.is(ClassProperties::TRIVIAL_DEFAULT_CONSTRUCTOR) || class.fields.is_empty());
        match self.kind {
            SpecialMember::CopyConstructor if matches!(types.kind(field.ty), TypeKind::RvalueReference(_)) => {
                Some(format!("member {name} is an rvalue reference"))
            }
            SpecialMember::DefaultConstructor
                if builds_itself || self.program.remarks.default_initializers.contains_key(&id) =>
            {
                None
            }
            SpecialMember::DefaultConstructor => Some(format!("member {name} is {what}, and needs an initialiser")),
            _ => self.is_assignment().then(|| format!("member {name} is {what}")),
        }
    }

    fn why_unusable(&self) -> Option<String> {
        let is_base = |index| index < self.class.bases.len();
        let (_, (part, _)) = self.parts().enumerate().find(|&(index, (_, class))| match self.counterpart(class) {
            Some(member) if member.is(FunctionProperties::DELETED) => true,
            Some(member) => member.access == Access::Private || (member.access == Access::Protected && !is_base(index)),
            None => self.kind == SpecialMember::DefaultConstructor && !self.is_trivial_in(class),
        })?;
        Some(format!("{part} has no usable {}", self.name))
    }

    /// What this special member calls in a base or member.
    fn counterpart(&self, class: &'a Class) -> Option<&'a Function> {
        let instead = match self.kind {
            SpecialMember::MoveConstructor => SpecialMember::CopyConstructor,
            SpecialMember::MoveAssignment => SpecialMember::CopyAssignment,
            kind => kind,
        };
        self.member(class, self.kind).or_else(|| self.member(class, instead))
    }

    fn why_synthesized(&self, member: &Function) -> String {
        let mut causes = Vec::new();
        if self.kind == SpecialMember::Destructor {
            causes.extend(member.is(FunctionProperties::VIRTUAL).then(|| "it is virtual".to_owned()));
        } else if self.class.is(ClassProperties::DYNAMIC) {
            let cause = if self.is_assignment() { "it must not copy the vptr" } else { "it must set the vptr" };
            causes.push(cause.to_owned());
        }
        let parts: Vec<_> =
            self.parts().filter(|(_, class)| !self.is_trivial_in(class)).map(|(part, _)| part).collect();
        match parts.as_slice() {
            [] if causes.is_empty() => causes.push("a member has a default initialiser".to_owned()),
            [] => {}
            [only] => causes.push(format!("{only} needs one")),
            [first, second] => causes.push(format!("{first} and {second} each need one")),
            [first, rest @ ..] => causes.push(format!("{first} and {} more need one", rest.len())),
        }
        causes.join("; ")
    }

    fn is_trivial_in(&self, class: &'a Class) -> bool {
        match self.member(class, self.kind) {
            Some(member) => member.is(FunctionProperties::TRIVIAL),
            None => class.is(match self.kind {
                SpecialMember::DefaultConstructor => ClassProperties::TRIVIAL_DEFAULT_CONSTRUCTOR,
                SpecialMember::CopyConstructor | SpecialMember::MoveConstructor => ClassProperties::TRIVIAL_COPY,
                SpecialMember::CopyAssignment | SpecialMember::MoveAssignment => ClassProperties::TRIVIAL_ASSIGNMENT,
                SpecialMember::Destructor => ClassProperties::TRIVIAL_DESTRUCTOR,
            }),
        }
    }

    fn fields(&self) -> impl Iterator<Item = &'a Field> {
        self.class.fields.iter().map(|&field| &self.program[field])
    }

    /// The bases and the members of class type, each with the words for it.
    fn parts(&self) -> impl Iterator<Item = (String, &'a Class)> {
        let (program, types) = (self.program, &self.program.types);
        let bases =
            self.class.bases.iter().map(|base| (format!("base {}", program.class_text(base.class)), base.class));
        let members = self.fields().filter_map(|field| {
            let class = types.class(types.innermost_element(field.ty))?;
            let name = program.names.text(field.name);
            Some((if name.is_empty() { "an anonymous member".to_owned() } else { format!("member {name}") }, class))
        });
        bases.chain(members).map(move |(words, class)| (words, &program[class]))
    }
}
