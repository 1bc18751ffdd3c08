//! Delimited text as people and spreadsheets save it: any separator, quotes and blank rows.

mod numbers;
mod separator;

use csv::{ReaderBuilder, StringRecord};

pub(crate) use self::numbers::{Numbers, is_numeral};
use crate::error::Fault;
use crate::text;

/// Text whose separator is known. Rows are split as they are asked for, so that a look at the first
/// few is cheap and a large table takes no memory.
pub(crate) struct Table<'a> {
    text: &'a str,
    /// A space stands for any run of spaces.
    separator: u8,
}

/// A row that is not blank.
pub(crate) struct Row {
    /// The line on which it starts, from 1.
    pub(crate) line: usize,
    fields: StringRecord,
    /// How many fields were written, with the empty ones at the end.
    pub(crate) written: usize,
}

/// The table in `text`. Titles, headers and comments are rows like any other.
pub(crate) fn rows(text: &str) -> Result<Table<'_>, Fault> {
    let table = Table { text, separator: separator::of(text) };
    // An open quote takes in every row after it, which would otherwise be lost in silence.
    if text.contains('"')
        && let Some((start, row)) = table.records().last()
        && text[start..].matches('"').count() % 2 == 1
        && row.fields.iter().any(|field| field.contains(['\n', '\r']))
    {
        return Err(Fault::at(row.line, "a quote opens in this row and never closes"));
    }
    Ok(table)
}

impl Table<'_> {
    pub(crate) fn iter(&self) -> impl Iterator<Item = Row> {
        self.records().map(|(_, row)| row)
    }

    /// A reader for the numbers in these `columns`, from the row on `first_line` down.
    pub(crate) fn numbers(&self, columns: &[usize], first_line: usize) -> Numbers {
        let rows = self.iter().filter(|row| row.line >= first_line);
        let words = rows.flat_map(|row| columns.iter().map(move |&at| row.field(at).to_owned()));
        Numbers::among(words, self.separator)
    }

    /// Whether nothing but spaces separates the fields.
    pub(crate) fn is_spaced(&self) -> bool {
        self.separator == b' '
    }

    /// Each row, and the byte at which it starts.
    fn records(&self) -> impl Iterator<Item = (usize, Row)> {
        let mut builder = ReaderBuilder::new();
        builder.has_headers(false).flexible(true).delimiter(self.separator);
        let (mut line, mut counted) = (1, 0);
        // Reading cannot fail: the text is in memory and is UTF-8, and rows may differ in length.
        let records = builder.from_reader(self.text.as_bytes()).into_records().flatten();
        records.filter_map(move |record| {
            // The reader's position is before any blank lines, and its line count misses lone CRs.
            let rest = self.text.get(record.position()?.byte() as usize..)?;
            let start = self.text.len() - rest.trim_start_matches(['\n', '\r']).len();
            let passed = &self.text[counted..start];
            line += passed.matches(['\n', '\r']).count() - passed.matches("\r\n").count();
            counted = start;
            let fields = self.tidy(&record);
            let written = if self.is_spaced() { fields.len() } else { record.len() };
            let is_data = !fields.is_empty() && separator::stated(&self.text[start..]).is_none();
            is_data.then_some((start, Row { line, fields, written }))
        })
    }

    fn tidy(&self, record: &StringRecord) -> StringRecord {
        let mut fields: Vec<&str> = record.iter().map(bare).collect();
        if self.separator == b' ' {
            fields.retain(|field| !field.is_empty());
        }
        while fields.pop_if(|field| field.is_empty()).is_some() {}
        fields.into()
    }
}

/// A field without padding, or the quotes that a space before them hid from the reader.
fn bare(field: &str) -> &str {
    let trimmed = field.trim_matches(text::is_padding);
    let inside = trimmed.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    inside.filter(|_| !field.starts_with('"')).unwrap_or(trimmed)
}

impl Row {
    /// The fields, trimmed, up to the last that is not empty.
    pub(crate) fn fields(&self) -> impl ExactSizeIterator<Item = &str> {
        (0..self.fields.len()).map(|column| self.field(column))
    }

    /// The field in `column`, from 0. Past the end of the row it is empty.
    pub(crate) fn field(&self, column: usize) -> &str {
        self.fields.get(column).unwrap_or("")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each row as `line:field/field`.
    fn shown(text: &str) -> String {
        let show = |row: Row| format!("{}:{}", row.line, Vec::from_iter(row.fields()).join("/"));
        Vec::from_iter(rows(text).unwrap().iter().map(show)).join(" ")
    }

    fn last_column(text: &str) -> Result<Vec<f64>, String> {
        let table = rows(text).unwrap();
        let mut numbers = table.numbers(&[1], 1);
        let read = |row: Row| numbers.read(row.fields().last().unwrap(), "the cost", row.line);
        let values: Result<_, _> = table.iter().map(read).collect();
        values.map_err(|fault| fault.in_file("t").to_string())
    }

    #[test]
    fn the_separator_is_found_from_the_content() {
        for separator in [",", ", ", ",\t", ";", "\t", "|", " | ", " ", "   "] {
            let text = "a_b_1\nc_d_2\n".replace('_', separator);
            assert_eq!(shown(&text), "1:a/b/1 2:c/d/2", "{separator:?}");
        }
    }

    #[test]
    fn titles_names_and_decimal_commas_do_not_mislead() {
        assert_eq!(shown("Hall 1, east\na;1,5\nb;2,5"), "1:Hall 1, east 2:a/1,5 3:b/2,5");
        assert_eq!(shown("a b 1,5\nc d 2,5"), "1:a/b/1,5 2:c/d/2,5");
        assert_eq!(shown("Dock 1,2,5\nDock 2,1,5"), "1:Dock 1/2/5 2:Dock 2/1/5");
        assert_eq!(shown("\"a;b\",1\n\"c;d\", \"2\""), "1:a;b/1 2:c;d/2");
        assert_eq!(shown("0,1\n1,0"), "1:0/1 2:1/0");
    }

    #[test]
    fn a_stated_separator_wins() {
        assert_eq!(shown("sep=,\r\na;b,c\r\n"), "2:a;b/c");
    }

    #[test]
    fn rows_keep_their_lines_past_blank_rows_and_line_breaks_in_quotes() {
        for end in ["\n", "\r\n", "\r"] {
            let text = "\na,b,,\n\n,,\n\"c\n\",d\n,e\n".replace('\n', end);
            assert_eq!(shown(&text), "2:a/b 5:c/d 7:/e", "{end:?}");
        }
    }

    #[test]
    fn a_quote_that_never_closes_is_refused() {
        let fault = rows("a,b\nc,\"d\ne,f\n").err().unwrap();
        assert_eq!(fault, Fault::at(2, "a quote opens in this row and never closes"));
        assert_eq!(shown("a,5\" pipe\n"), "1:a/5\" pipe");
    }

    #[test]
    fn a_decimal_comma_is_read_unless_it_could_separate_thousands() {
        assert_eq!(last_column("a;1,250"), Ok(vec![1.25]));
        assert_eq!(last_column("a\t1,250\nb\t0,5"), Ok(vec![1.25, 0.5]));
        let refusal = |text| last_column(text).unwrap_err();
        assert!(refusal("a,\"1,250\"\nb,7").contains("t:1: the cost \"1,250\" could be a decimal"));
        assert!(refusal("a;1,5\nb;2.5").contains("use one decimal mark"));
    }

    #[test]
    fn other_numbers_show_which_mark_groups_thousands() {
        assert_eq!(last_column("a;1.250\nb;1.234,5"), Ok(vec![1250.0, 1234.5]));
        assert_eq!(last_column("a\t1,250\nb\t0.5"), Ok(vec![1250.0, 0.5]));
        assert_eq!(last_column("a\t1,250\nb\t2,000,000"), Ok(vec![1250.0, 2e6]));
        assert_eq!(last_column("a;1 234,5\nb;1'000"), Ok(vec![1234.5, 1000.0]));
        assert_eq!(last_column("a;1.250\nb;7.000"), Ok(vec![1.25, 7.0]));
        assert!(last_column("a;1.250\nb;7").unwrap_err().contains("a decimal number or 1250"));
        assert!(last_column("a\t1.250\nb\t7").unwrap_err().contains("a decimal number or 1250"));
        assert_eq!(last_column("a\t1.414\nb\t7"), Ok(vec![1.414, 7.0]));
        assert!(last_column("a;12.34,5").unwrap_err().contains("is not a number"));
    }
}
