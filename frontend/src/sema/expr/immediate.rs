//! Expressions whose value is fixed where they stand: calls of `consteval` functions, and a place in the source.

use std::sync::Arc;

use crate::constant::Refusal;
use crate::literal::parse_strings;
use crate::sema::prelude::*;

impl Sema<'_> {
    /// A static constant that nobody declared.
    pub(in crate::sema) fn add_constant(&mut self, purpose: &str, ty: Type, value: Arc<Value>) -> VariableId {
        let name = self.intern(&format!("__{purpose}_{}", self.program.variables.len()));
        let (ty, global) =
            (self.program.types.qualify(ty, Qualifiers::CONST), self.scopes.of_namespace(NamespaceId::GLOBAL));
        let variable = self.in_scope(global, |sema| sema.add_variable(name, ty, Storage::Static, Span::default()));
        let entity = &mut self.program[variable];
        entity.value = Some(value);
        entity.properties = VariableProperties::DEFINED
            | VariableProperties::INTERNAL
            | VariableProperties::CONSTEXPR
            | VariableProperties::USABLE_IN_CONSTANTS;
        variable
    }

    /// Replaces a call of a `consteval` function by its result, unless it is part of a larger one [expr.const].
    pub(in crate::sema) fn invoke_immediately(&mut self, call: Expr, function: FunctionId) -> Result<Expr> {
        if !self.must_invoke_immediately(function) {
            return Ok(call);
        }
        let (ty, category, span) = (call.ty, call.category, call.span);
        self.demand.refusal = None;
        let value = match self.try_evaluate(&call) {
            Ok(value) => value,
            Err(cause) if cause.is_leak() => {
                let message = format!(
                    "what the 'consteval' function '{}' allocates would outlive the compilation",
                    self.plain_name(function)
                );
                self.demand.unless_in_constant.push(Diagnostic::error(span, message));
                return Ok(call);
            }
            // A default member initialiser is a part of whatever initialises the object.
            Err(_) if self.context.initialized_name.and(self.context.this).is_some() => return Ok(call),
            Err(_) if self.escalate() => return Ok(call),
            Err(_) if let Some(refusal) = self.demand.refusal.take() => {
                return Err(self.reject(|sema| sema.refusal_error(&refusal, &call)));
            }
            Err(cause) if cause.is_read_of_variable() && self.is_standard(ty, "basic_format_string") => {
                return Err(self.reject(|sema| {
                    let reason = cause.message(&sema.program);
                    Diagnostic::error(span, format!("a format string is checked when it is compiled, but {reason}"))
                        .help("make it 'constexpr', or use 'std::vformat(text, std::make_format_args(...))'")
                }));
            }
            Err(cause) => {
                let what = format!("a call of the 'consteval' function '{}'", self.plain_name(function));
                return Err(self.reject_non_constant(&cause, span, &what));
            }
        };
        Ok(match (value, self.kind(ty)) {
            (_, TypeKind::Void) => Self::nothing(span),
            // A literal zero would be a null pointer constant.
            (Value::Integer(number), _) if let FunctionName::Identifier(name) = self.program[function].name => {
                Self::named(name, Expr::prvalue(ExprKind::Integer(number), ty, span))
            }
            (value, TypeKind::Class(_)) if category == Category::Prvalue => {
                Expr::prvalue(ExprKind::Constant(self.add_constant("result", ty, Arc::new(value))), ty, span)
            }
            (value, _) => {
                let declared = self.type_with_category(&call);
                let variable = self.add_constant("result", declared, Arc::new(value));
                let result = Expr::lvalue(ExprKind::Variable(variable), ty, span);
                if category == Category::Prvalue { self.rvalue(result)? } else { Expr { category, ..result } }
            }
        })
    }

    /// The name of the function that complains says what kind of fault it is: `invalid_format`.
    fn refusal_error(&self, refusal: &Refusal, call: &Expr) -> Diagnostic {
        let mut span = call.span;
        call.walk(&mut |node| {
            if let Node::Expr(Expr { kind: ExprKind::String(text), span: literal, .. }) = node
                && *text == refusal.text
            {
                span = self.place_in_literal(*literal, text, refusal.offset).unwrap_or(*literal);
            }
        });
        let kind = self.show(self.program[refusal.function].name).trim_start_matches("_M_").replace('_', " ");
        Diagnostic::error(span, format!("{kind}: {}", String::from_utf8_lossy(&refusal.complaint)))
    }

    /// Where a byte of a string stands in the source, if that is one plain literal.
    fn place_in_literal(&self, literal: Span, text: &[u8], offset: usize) -> Option<Span> {
        let written = self.program.sources.bytes(literal);
        let decoded = |length: usize| Some(parse_strings(&[&[&written[..length], b"\""].concat()]).ok()?.bytes);
        if !written.starts_with(b"\"") || decoded(written.len() - 1)? != text {
            return None;
        }
        let end = (offset + 2..written.len()).find(|&length| decoded(length).is_some_and(|it| it.len() > offset))?;
        let is_whole_character = written[end - 1].is_ascii();
        is_whole_character.then(|| Span { start: literal.start + end as u32 - 1, end: literal.start + end as u32 })
    }

    pub(in crate::sema) fn must_invoke_immediately(&self, function: FunctionId) -> bool {
        self.program[function].is(FunctionProperties::CONSTEVAL)
            && self.context.is_evaluated
            && !self.is_in_immediate_context()
    }

    pub(super) fn is_in_immediate_context(&self) -> bool {
        self.context.is_immediate
            || matches!(self.owner(), Owner::Function(id) if self.program[id].is(FunctionProperties::CONSTEVAL))
    }

    /// A lambda or a `constexpr` template that passes its parameters to a `consteval` function becomes one (P2564).
    fn escalate(&mut self) -> bool {
        let Owner::Function(function) = self.owner() else { return false };
        let may_escalate = self.program[function].is(FunctionProperties::CONSTEXPR)
            && (self.is_templated()
                || self.program.is_in_closure(function)
                || self.program[function].is(FunctionProperties::DEFAULTED));
        self.program[function].properties.set(FunctionProperties::CONSTEVAL, may_escalate);
        may_escalate
    }

    /// Where a built-in is called or, in a default argument or member initialiser, what uses that [support.srcloc.cons].
    pub(in crate::sema) fn call_site(&self, span: Span) -> Span {
        let is_in_default = self.context.default_argument.is_some() || self.context.initialized_name.is_some();
        self.context.call_site.filter(|_| is_in_default).unwrap_or(span)
    }

    /// `__builtin_source_location()` points to a constant `std::source_location::__impl`.
    pub(super) fn source_location(&mut self, span: Span) -> Result<Expr> {
        let (outer, inner) = (self.intern("source_location"), FunctionName::Identifier(self.intern("__impl")));
        let outer = if let Some(Entity::Tag(ty)) = self.std_entity(outer) { self.class_of(ty) } else { None };
        let found = self.lookup_in(outer.map(Qualifier::Class), inner, Declared::ANYWHERE, Filter::Scopes, span)?;
        let (Some(_), Some(Entity::Tag(ty))) = (outer, found.entity()) else {
            fail!(self, span, "'__builtin_source_location' needs '#include <source_location>'");
        };
        self.require_complete(ty, span)?;
        let site = self.call_site(span);
        let function =
            self.bodies.last().map(|body| body.function).map_or(String::new(), |it| self.pretty_function(it));
        let sources = &self.program.sources;
        // g++ gives the column of the call's opening parenthesis.
        let name_length = sources.bytes(site).iter().position(|&byte| byte == b'(').unwrap_or(0);
        let (file, line, column) = sources.resolve(site).map_or(("", 0, 0), |(file, range)| {
            let (file, at) = (sources.file(file), range.start + name_length);
            let (name, line) = file.presumed_line(at);
            (name, line, at - file.line_range(file.line_index(at)).start + 1)
        });
        let text = |text: String| {
            Value::Pointer(Pointer { target: Target::String(text.into_bytes().into(), Type::CHAR), offset: 0 })
        };
        let fields = vec![
            text(sources.mapped_path(file)),
            text(function),
            Value::Integer(line.into()),
            Value::Integer(column as i128),
        ];
        if self.class_of(ty).is_none_or(|class| self.program[class].fields.len() != fields.len()) {
            fail!(self, span, "'{}' must hold a file, a function, a line and a column", self.show(ty));
        }
        let variable = self.add_constant("source_location", ty, Arc::new(Value::Record { bases: Vec::new(), fields }));
        let object = self.variable_expr(variable, span)?;
        let (address, result) =
            (self.address_of(object, span)?, self.program.types.pointer(Type::VOID.with(Qualifiers::CONST)));
        self.copy_initialize(result, Operand::Value(address))
    }
}
