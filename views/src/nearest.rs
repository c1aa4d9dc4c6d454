//! The answer to a name on the command line that the program does not have.

use std::fmt;

const MOST_SUGGESTIONS: usize = 3;
const LEAST_SIMILARITY: f64 = 0.75;

#[derive(Debug, PartialEq, Eq)]
pub struct UnknownName {
    what: &'static str,
    name: String,
    nearest: Vec<String>,
}

impl UnknownName {
    pub(crate) fn new<'a>(what: &'static str, name: &str, known: impl Iterator<Item = &'a str>) -> Self {
        let wanted = name.to_lowercase();
        let similarity = |candidate: &str| {
            let candidate = candidate.to_lowercase();
            let unqualified = candidate.rsplit("::").next().unwrap_or_default();
            strsim::jaro_winkler(&wanted, &candidate).max(strsim::jaro_winkler(&wanted, unqualified))
        };
        let mut ranked: Vec<_> = known.map(|candidate| (similarity(candidate), candidate)).collect();
        ranked.sort_by(|left, right| right.0.total_cmp(&left.0).then(left.1.cmp(right.1)));
        ranked.dedup();
        // Where nothing is near, the best of what there is still helps more than silence.
        if ranked.first().is_some_and(|best| best.0 >= LEAST_SIMILARITY) {
            ranked.retain(|candidate| candidate.0 >= LEAST_SIMILARITY);
        }
        let nearest = ranked.iter().take(MOST_SUGGESTIONS).map(|candidate| format!("'{}'", candidate.1)).collect();
        Self { what, name: name.to_owned(), nearest }
    }
}

impl fmt::Display for UnknownName {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "no {} is named '{}'", self.what, self.name)?;
        if self.nearest.is_empty() {
            return Ok(());
        }
        write!(formatter, "; did you mean {}?", crate::text::listed(&self.nearest, "or"))
    }
}

impl std::error::Error for UnknownName {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn suggests_only_near_names_when_there_are_some() {
        let unknown = UnknownName::new("class", "pmup", ["Valve", "plant::Pump", "Motor"].into_iter());
        assert_eq!(unknown.to_string(), "no class is named 'pmup'; did you mean 'plant::Pump'?");
    }
}
