//! Stands in for semantic analysis: knows names by their last identifier alone, parses every deferred range, and
//! writes what it gets as S-expressions.

use rustc_hash::FxHashMap;

use crate::diagnostic::Diagnostic;
use crate::name::{Name, Names};
use crate::program::Type;
use crate::syntax::Parser;
use crate::syntax::oracle::{NameClass, Oracle};
use crate::syntax::tree::*;
use crate::token::Tokens;

pub struct Reader<'a> {
    pub parser: Parser<'a>,
    pub names: &'a Names,
    pub tokens: &'a Tokens,
    pub known: FxHashMap<Name, NameClass>,
    pub questions: Vec<String>,
    pub errors: Vec<Diagnostic>,
    pub is_in_template: bool,
}

impl<'a> Oracle<'a> for Reader<'a> {
    fn names(&self) -> &Names {
        self.names
    }

    fn classify(&mut self, path: &Path<'a>, within: Option<&'a Path<'a>>) -> NameClass {
        let question = self.path(path) + &self.maybe(within, |reader, scope| format!(" in {}", reader.path(scope)));
        self.questions.push(question);
        self.class_of(path.last.id)
    }

    fn classify_member(&mut self, _: &'a Expr<'a>, _: bool, name: Id<'a>) -> NameClass {
        let question = format!(".{}", self.id(name));
        self.questions.push(question);
        if self.class_of(name) == NameClass::ValueTemplate { NameClass::ValueTemplate } else { NameClass::Value }
    }
}

fn node(parts: &[&str]) -> String {
    format!("({})", parts.iter().copied().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" "))
}

fn when(holds: bool, text: &str) -> &str {
    if holds { text } else { "" }
}

impl<'a> Reader<'a> {
    fn class_of(&self, id: Id) -> NameClass {
        let Id::Identifier(name) = id else { return NameClass::Value };
        self.known.get(&name).copied().unwrap_or(NameClass::Unknown)
    }

    fn declare(&mut self, id: Id, is_type: bool) {
        let class = match (is_type, self.is_in_template) {
            (true, true) => NameClass::TypeTemplate,
            (true, false) => NameClass::Type,
            (false, true) => NameClass::ValueTemplate,
            (false, false) => NameClass::Value,
        };
        if let Id::Identifier(name) = id {
            self.known.entry(name).or_insert(class);
        }
    }

    fn list<T: Copy>(&mut self, items: impl IntoIterator<Item = T>, show: impl Fn(&mut Self, T) -> String) -> String {
        items.into_iter().map(|item| show(self, item)).collect::<Vec<_>>().join(" ")
    }

    fn maybe<T: Copy>(&mut self, item: Option<T>, show: impl Fn(&mut Self, T) -> String) -> String {
        self.list(item, show)
    }

    fn report<T>(&mut self, result: Result<T, Diagnostic>, show: impl Fn(&mut Self, T) -> String) -> String {
        result.map(|parsed| show(self, parsed)).unwrap_or_else(|error| {
            self.errors.push(error);
            "ERROR".to_owned()
        })
    }

    pub fn declarations(&mut self, mut range: TokenRange, class: Option<Name>) -> String {
        let mut shown = Vec::new();
        while !range.is_empty() {
            self.is_in_template = false;
            let result = self.parser.declaration(&mut range, class, self);
            shown.push(self.report(result, Self::declaration));
        }
        shown.join(" ")
    }

    pub fn statements(&mut self, mut range: TokenRange) -> String {
        let mut shown = Vec::new();
        while !range.is_empty() {
            self.is_in_template = false;
            let result = self.parser.statement(&mut range, self);
            shown.push(self.report(result, Self::statement));
        }
        shown.join(" ")
    }

    fn block(&mut self, range: TokenRange) -> String {
        format!("{{{}}}", self.statements(range))
    }

    fn clause(&mut self, range: TokenRange) -> String {
        let result = self.parser.initializer_clause(range, self);
        self.report(result, Self::expression)
    }

    fn condition(&mut self, range: TokenRange) -> String {
        self.maybe(Some(range).filter(|range| !range.is_empty()), |reader, range| {
            let result = reader.parser.condition(range, reader);
            reader.report(result, Self::statement)
        })
    }

    fn id(&mut self, id: Id<'a>) -> String {
        match id {
            Id::Identifier(name) => self.names.text(name).to_owned(),
            Id::Operator(operator) => format!("operator{}", operator.text()),
            Id::Conversion(ty) => format!("operator{}", self.type_id(ty)),
            Id::Destructor(name) => format!("~{}", self.names.text(name)),
            Id::Literal(name) => format!("operator\"\"{}", self.names.text(name)),
            Id::Decltype(operand) => node(&["decltype", &self.expression(operand)]),
        }
    }

    fn path(&mut self, path: &Path<'a>) -> String {
        let segments = path.qualifiers.iter().chain([&path.last]).map(|segment| {
            let arguments =
                |reader: &mut Self, list: &[_]| format!("<{}>", reader.list(list.iter().copied(), Self::argument));
            self.id(segment.id) + &self.maybe(segment.arguments, arguments)
        });
        when(path.is_global, "::").to_owned() + &segments.collect::<Vec<_>>().join("::")
    }

    fn argument(&mut self, argument: TemplateArgument<'a>) -> String {
        match argument {
            TemplateArgument::Type(ty) => self.type_id(ty),
            TemplateArgument::Value(value) => self.expression(value),
            TemplateArgument::Expansion(pattern) => self.argument(*pattern) + "...",
        }
    }

    fn type_id(&mut self, ty: &TypeId<'a>) -> String {
        node(&["type", &self.specifiers(&ty.specifiers), &self.list(ty.derivations, Self::derivation)])
    }

    fn attributes(&mut self, attributes: &[Attribute<'a>]) -> String {
        self.list(attributes, |reader, attribute| match attribute {
            Attribute::Aligned(value) => format!("@Aligned({})", reader.maybe(*value, Self::argument)),
            Attribute::AsmLabel(_) => "@AsmLabel".to_owned(),
            other => format!("@{other:?}"),
        })
    }

    fn specifiers(&mut self, specifiers: &Specifiers<'a>) -> String {
        let ty = self.maybe(specifiers.ty, |reader, ty| match ty {
            TypeSpecifier::Builtin(Type::INT) => "int".to_owned(),
            TypeSpecifier::Builtin(Type::VOID) => "void".to_owned(),
            TypeSpecifier::Builtin(Type::UNSIGNED_LONG) => "size".to_owned(),
            TypeSpecifier::Builtin(_) => "builtin".to_owned(),
            TypeSpecifier::Named(name) => reader.path(name),
            TypeSpecifier::Auto | TypeSpecifier::DecltypeAuto => "auto".to_owned(),
            TypeSpecifier::Decltype(operand) => reader.id(Id::Decltype(operand)),
            TypeSpecifier::Typeof(operand) => node(&["typeof", &reader.argument(operand)]),
            TypeSpecifier::Trait(question, ty) => node(&[question.text(), &reader.type_id(ty)]),
            TypeSpecifier::Class(class) => reader.class(class),
            TypeSpecifier::Enum(enumeration) => {
                enumeration.name.inspect(|name| reader.declare(name.last.id, true));
                let enumerators = reader.list(enumeration.enumerators.unwrap_or_default(), |reader, enumerator| {
                    reader.declare(Id::Identifier(enumerator.name.name), false);
                    node(&[reader.names.text(enumerator.name.name), &reader.maybe(enumerator.value, Self::expression)])
                });
                let underlying = reader.maybe(enumeration.underlying, Self::specifiers);
                node(&["enum", &reader.maybe(enumeration.name, Self::path), &underlying, &enumerators])
            }
        });
        self.attributes(specifiers.attributes) + &ty
    }

    fn class(&mut self, class: &ClassSpecifier<'a>) -> String {
        class.name.inspect(|name| self.declare(name.last.id, true));
        let name =
            if let Some(Id::Identifier(name)) = class.name.map(|name| name.last.id) { name } else { Name::EMPTY };
        node(&[
            "class",
            &self.maybe(class.name, Self::path),
            when(class.is_final, "final"),
            &self.attributes(class.attributes),
            &self.list(class.bases, |reader, base| format!(":{}", reader.path(base.name))),
            &self.maybe(class.body, |reader, body| reader.declarations(body, Some(name))),
        ])
    }

    fn derivation(&mut self, derivation: &Derivation<'a>) -> String {
        match *derivation {
            Derivation::Pointer(_) => "*".to_owned(),
            Derivation::LvalueReference => "&".to_owned(),
            Derivation::RvalueReference => "&&".to_owned(),
            Derivation::MemberPointer(class, _) => self.path(class) + "::*",
            Derivation::Array(bound) => format!("[{}]", self.maybe(bound, Self::expression)),
            Derivation::Function(function) => node(&[
                "fn",
                &self.list(function.parameters, Self::parameter),
                when(function.is_variadic, "variadic"),
                &self.maybe(function.trailing_return, Self::type_id),
            ]),
        }
    }

    fn parameter(&mut self, parameter: &Parameter<'a>) -> String {
        let default = self.maybe(parameter.default, Self::clause);
        node(&[&self.specifiers(&parameter.specifiers), &self.declarator(&parameter.declarator), &default])
    }

    fn declarator(&mut self, declarator: &Declarator<'a>) -> String {
        let name = match declarator.name {
            DeclaratorName::Abstract => String::new(),
            DeclaratorName::Path(path) => self.path(path),
            DeclaratorName::Bindings(names) => format!("bind{}", names.len()),
        };
        let (derivations, attributes) =
            (self.list(declarator.derivations, Self::derivation), self.attributes(declarator.attributes));
        let whole = node(&[
            &derivations,
            when(declarator.is_pack, "..."),
            &name,
            when(declarator.is_override, "override"),
            &attributes,
        ]);
        whole[1..whole.len() - 1].to_owned()
    }

    fn declared(&mut self, specifiers: &Specifiers<'a>, declarator: &Declarator<'a>) -> String {
        if let (DeclaratorName::Path(name), Some(_)) = (declarator.name, specifiers.ty) {
            self.declare(name.last.id, specifiers.modifiers.contains(Modifiers::TYPEDEF));
        }
        self.declarator(declarator)
    }

    fn initializer(&mut self, initializer: Initializer<'a>) -> String {
        match initializer {
            Initializer::Copy(value) | Initializer::List(value) => self.expression(value),
            Initializer::Parenthesized(arguments) => node(&["args", &self.list(arguments, Self::expression)]),
            Initializer::Deferred { clause, .. } => node(&["later", &self.clause(clause)]),
        }
    }

    fn template_parameter(&mut self, parameter: &TemplateParameter<'a>) -> String {
        let kind = match parameter.kind {
            TemplateParameterKind::Type => "class".to_owned(),
            TemplateParameterKind::Value(ty) => self.type_id(ty),
            TemplateParameterKind::Template(inner) => format!("<{}>", self.list(inner, Self::template_parameter)),
        };
        let name = parameter.name.map_or("", |name| self.names.text(name.name));
        node(&[&kind, when(parameter.is_pack, "..."), name, &self.maybe(parameter.default, Self::argument)])
    }

    fn declaration(&mut self, declaration: &Declaration<'a>) -> String {
        match &declaration.kind {
            DeclarationKind::Empty | DeclarationKind::Assembly(_) | DeclarationKind::Access(_) => "-".to_owned(),
            DeclarationKind::Simple { specifiers, declarators } => {
                let ty = self.specifiers(specifiers);
                let declarators = self.list(*declarators, |reader, one| {
                    let declarator = reader.declared(specifiers, &one.declarator);
                    let width = reader.maybe(one.bit_width, |reader, width| format!(":{}", reader.expression(width)));
                    node(&[&declarator, &width, &reader.maybe(one.initializer, Self::initializer)])
                });
                node(&["declare", &ty, &declarators])
            }
            DeclarationKind::Function { specifiers, declarator, definition } => {
                let head = [self.specifiers(specifiers), self.declared(specifiers, declarator)];
                let body = match *definition {
                    Definition::Body(range) => {
                        let result = self.parser.function_body(range, self);
                        self.report(result, Self::body)
                    }
                    other => format!("{other:?}"),
                };
                node(&["define", &head[0], &head[1], &body])
            }
            DeclarationKind::Alias { name, ty, .. } => {
                self.declare(Id::Identifier(name.name), true);
                node(&["alias", self.names.text(name.name), &self.type_id(ty)])
            }
            DeclarationKind::Using(names) => node(&["using", &self.list(*names, |reader, one| reader.path(one.name))]),
            DeclarationKind::Export { declaration, .. } => node(&["export", &self.declaration(declaration)]),
            DeclarationKind::ExportBlock(body) => node(&["export", &self.declarations(*body, None)]),
            DeclarationKind::UsingEnum(target) => node(&["using-enum", &self.path(target)]),
            DeclarationKind::Concept { name, .. } => node(&["concept", self.names.text(name.name)]),
            DeclarationKind::UsingNamespace(target) | DeclarationKind::NamespaceAlias { target, .. } => {
                node(&["namespace", &self.path(target)])
            }
            DeclarationKind::Namespace { body, .. } | DeclarationKind::LinkageBlock { body, .. } => {
                format!("{{{}}}", self.declarations(*body, None))
            }
            DeclarationKind::Linkage { declaration, .. } => node(&["extern", &self.declaration(declaration)]),
            DeclarationKind::ExplicitInstantiation { declaration, .. } => {
                node(&["instantiate", &self.declaration(declaration)])
            }
            DeclarationKind::StaticAssert { condition, .. } => node(&["assert", &self.expression(condition)]),
            DeclarationKind::Template { parameters, declaration } => {
                for parameter in *parameters {
                    self.is_in_template = matches!(parameter.kind, TemplateParameterKind::Template(_));
                    let is_type = !matches!(parameter.kind, TemplateParameterKind::Value(_));
                    parameter.name.inspect(|name| self.declare(Id::Identifier(name.name), is_type));
                }
                let parameters = self.list(*parameters, Self::template_parameter);
                self.is_in_template = true;
                node(&["template", &parameters, &self.declaration(declaration)])
            }
            DeclarationKind::MemberOfTemplate { name, declaration } => {
                node(&["member", &self.path(name), &self.declarations(*declaration, None)])
            }
        }
    }

    fn body(&mut self, body: &FunctionBody<'a>) -> String {
        let initializers = self.list(body.initializers, |reader, one| {
            node(&[&reader.path(one.name), &reader.initializer(one.initializer), when(one.is_expansion, "...")])
        });
        initializers + &self.block(body.block) + &self.handlers(body.handlers)
    }

    fn handlers(&mut self, handlers: &[Handler<'a>]) -> String {
        self.list(handlers, |reader, handler| {
            node(&["catch", &reader.maybe(handler.parameter, Self::parameter), &reader.block(handler.block)])
        })
    }

    fn header(&mut self, header: Header<'a>) -> String {
        node(&[&self.maybe(header.init, Self::statement), &self.condition(header.condition)])
    }

    fn statement(&mut self, statement: &Statement<'a>) -> String {
        match statement.kind {
            StatementKind::Declaration(declaration) => self.declaration(declaration),
            StatementKind::Expression(expression) => self.expression(expression),
            StatementKind::Block(block) => self.block(block),
            StatementKind::If { header, then, otherwise, .. } => {
                node(&["if", &self.header(header), &self.statements(then), &self.maybe(otherwise, Self::statements)])
            }
            StatementKind::Switch { header, body } => node(&["switch", &self.header(header), &self.statements(body)]),
            StatementKind::While { condition, body } => {
                node(&["while", &self.condition(condition), &self.statements(body)])
            }
            StatementKind::Do { body, condition } => node(&["do", &self.statements(body), &self.expression(condition)]),
            StatementKind::For { header, step, body } => {
                node(&["for", &self.header(header), &self.condition(step), &self.statements(body)])
            }
            StatementKind::RangeFor { specifiers, declarator, range, body, .. } => {
                node(&["each", &self.declared(specifiers, declarator), &self.expression(range), &self.statements(body)])
            }
            StatementKind::Case { value, last } => {
                node(&["case", &self.expression(value), &self.maybe(last, Self::expression)])
            }
            StatementKind::Label(label) => node(&["label", self.names.text(label.name)]),
            StatementKind::Goto(label) => node(&["goto", self.names.text(label.name)]),
            StatementKind::Return(value) => node(&["return", &self.maybe(value, Self::expression)]),
            StatementKind::Try { block, handlers } => self.block(block) + &self.handlers(handlers),
            other => format!("{other:?}"),
        }
    }

    fn expression(&mut self, expression: &Expr<'a>) -> String {
        use ExprKind as E;
        match expression.kind {
            E::Number(spelling) | E::Character(spelling) => {
                String::from_utf8_lossy(self.tokens.spelling(spelling)).into()
            }
            E::String(pieces) => format!("string{}", pieces.len()),
            E::Name(name) => self.path(name),
            E::Parenthesized(inner) => node(&[&self.expression(inner)]),
            E::Prefix(operator, operand) => node(&[operator.text(), &self.expression(operand)]),
            E::Postfix(operator, operand) => node(&[&self.expression(operand), operator.text()]),
            E::Binary(operator, left, right) => {
                node(&[&self.expression(left), operator.text(), &self.expression(right)])
            }
            E::Conditional(condition, then, otherwise) => {
                node(&["?", &self.list([condition, then, otherwise], Self::expression)])
            }
            E::Call(callee, arguments) => {
                node(&["call", &self.expression(callee), &self.list(arguments, Self::expression)])
            }
            E::Construct(ty, initializer) => node(&["construct", &self.specifiers(ty), &self.initializer(initializer)]),
            E::Member { object, name, .. } => format!("{}.{}", self.expression(object), self.path(name)),
            E::Cast(_, ty, operand) => node(&["cast", &self.type_id(ty), &self.expression(operand)]),
            E::VaArg(operand, ty) | E::BitCast(ty, operand) | E::Offsetof(ty, operand) => {
                node(&["builtin", &self.type_id(ty), &self.expression(operand)])
            }
            E::Sizeof(operand) | E::Alignof(operand) | E::Typeid(operand) => node(&["of", &self.argument(operand)]),
            E::SizeofPack(pack) => node(&["count", &self.path(pack)]),
            E::Noexcept(operand) => node(&["noexcept", &self.expression(operand)]),
            E::New(new) => {
                let placement = self.list(new.placement, Self::expression);
                node(&["new", &placement, &self.type_id(new.ty), &self.maybe(new.initializer, Self::initializer)])
            }
            E::Delete { is_array, operand, .. } => node(&["delete", when(is_array, "[]"), &self.expression(operand)]),
            E::Throw(operand) => node(&["throw", &self.maybe(operand, Self::expression)]),
            E::Lambda(lambda) => {
                let suffix =
                    self.maybe(lambda.suffix, |reader, suffix| reader.derivation(&Derivation::Function(suffix)));
                node(&["lambda", &lambda.captures.len().to_string(), &suffix, &self.block(lambda.body)])
            }
            E::Braced(elements) => format!("{{{}}}", self.list(elements, Self::expression)),
            E::Designated(member, value) => format!(".{}={}", self.names.text(member.name), self.expression(value)),
            E::Expansion(pattern) => self.expression(pattern) + "...",
            E::Fold { operator, left, right } => node(&[
                "fold",
                &self.maybe(left, Self::expression),
                operator.text(),
                &self.maybe(right, Self::expression),
            ]),
            E::Trait(question, types) => node(&[question.text(), &self.list(types.iter().copied(), Self::argument)]),
            E::Statements(block) => node(&[&self.block(block)]),
            other => format!("{other:?}"),
        }
    }
}
