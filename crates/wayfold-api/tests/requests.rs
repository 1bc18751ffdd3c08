//! Reading requests: what is accepted, and what each refusal says.

use wayfold::{Algorithm, Place, Query};
use wayfold_api::{Error, Request};

fn with(options: &str) -> Result<Request, Error> {
    Request::from_json(format!(r#"{{"from": [1, 0, 1], "to": [9, 0, 9], {options}}}"#).as_bytes())
}

fn plain() -> Query {
    Query::new([1.0, 0.0, 1.0], [9.0, 0.0, 9.0])
}

#[test]
fn every_default_can_be_spelled_out_or_given_as_null() {
    let defaults = r#""via": [], "algorithm": "auto", "partial": false, "budget": null,
        "snap": {"aside": 1, "below": 2, "above": 1}, "steps": false, "area_costs": {},
        "measure": "plan", "ascent_cost": 0,
        "diagonal": true, "any_angle": false, "smooth": false, "polygons": false, "explain": false"#;
    assert_eq!(with(defaults), Ok(Request::from(plain())));
    assert_eq!(with(r#""via": null, "snap": null, "radius": null"#), Ok(Request::from(plain())));
}

#[test]
fn every_option_reaches_the_query() {
    let mut query = plain();
    query.via = vec![[-2.5, 0.0, 3.0].into(), Place::Node("dock".into())];
    query.algorithm = Algorithm::Funnel;
    query.budget = Some(1_000_000);
    (query.snap.aside, query.snap.below, query.snap.above) = (3.0, 4.0, 5.0);
    query.radius = Some(0.5);
    query.area_costs.insert(3, 10.0);
    (query.measure, query.ascent_cost) = (wayfold::Measure::Surface, 2.5);
    query.diagonal = false;
    [query.partial, query.any_angle, query.polygons, query.explain] = [true; 4];
    let options = r#""via": [[-2.5, 0, 3], "dock"], "algorithm": "funnel", "budget": 1e6,
        "snap": {"aside": 3, "below": 4, "above": 5}, "radius": 0.5, "area_costs": {"3": 10},
        "measure": "surface", "ascent_cost": 2.5,
        "diagonal": false, "partial": true, "any_angle": true, "polygons": true, "explain": true"#;
    assert_eq!(with(options), Ok(Request::from(query)));
}

#[test]
fn a_bad_option_is_named_with_its_cause() {
    let cases = [
        (r#""algoritm": null"#, r#"unknown key "algoritm"; did you mean "algorithm"?"#),
        (r#""measure": "3d""#, r#"must be "plan" or "surface", not "3d""#),
        (r#""areaCosts": {}"#, r#"did you mean "area_costs"?"#),
        (r#""hurry": 1"#, r#"unknown key "hurry"; its keys are from, to, via,"#),
        (r#""speed": 1"#, r#""speed" goes with "directions""#),
        (r#""to": [1, 0, 1]"#, r#"the request has the key "to" twice"#),
        (r#""snap": {"asid": 1}"#, r#""snap" has the unknown key "asid"; did you mean "aside"?"#),
        (r#""snap": {"below": "2"}"#, r#""snap.below" must be a number, not the string "2""#),
        (r#""snap": [1, 2, 1]"#, r#""snap" must be an object such as {"aside": 2}, not a list"#),
        (r#""partial": 1"#, r#""partial" must be true or false, not 1"#),
        (r#""budget": 2.5"#, r#""budget" must be a whole number from 0 up, not 2.5"#),
        (r#""budget": -1"#, r#""budget" must be a whole number from 0 up, not -1"#),
        (r#""via": [[1, 0, 1], [1, null, 1]]"#, r#""via[1][1]" must be a number, not null"#),
        (r#""via": [[1, 0]]"#, r#""via[0]" must have 3 numbers, [x, y, z], not 2"#),
        (r#""via": [[1, 0, 1, 1]]"#, r#""via[0]" must have 3 numbers, [x, y, z], not 4"#),
        (r#""via": [1, 0, 1]"#, r#""via[0]" is the number 1; give a point [x, y, z]"#),
        (r#""area_costs": {"mud": 2}"#, r#"the key "mud", but areas are from 0 to 255"#),
        (r#""area_costs": {"3": 2, "03": 4}"#, r#""area_costs" has the area 3 twice"#),
        (r#""algorithm": "fast""#, r#"no algorithm "fast""#),
        (r#""smooth": {"tension": 1, "turn_radius": 1}"#, "give one"),
        (r#""\u001b[2J\u009b": 1"#, r#"unknown key "\u{1b}[2J\u{9b}""#),
    ];
    for (options, expected) in cases {
        let error = with(options).unwrap_err();
        assert_eq!(error.code().name(), "invalid_query");
        assert!(error.to_string().contains(expected), "{options}: {error}");
    }
}

#[test]
fn text_that_is_no_request_is_refused() {
    let cases: [(&[u8], _, _); _] = [
        (br#"{"from": [NaN, 0, 0]}"#, "invalid_json", r#"column 11, where it reads "NaN, 0"#),
        (br#"{"from": [1, 0, 1]}"#, "invalid_query", r#"needs the key "to""#),
        (b"[[1, 0, 1], [9, 0, 9]]", "invalid_query", "must be an object"),
        (br#"{"from": [1, 0"#, "invalid_json", "ends in the middle of a list at column 14"),
        (br#"{"from": [1e999, 0, 0]}"#, "invalid_json", "out of range"),
        (b"{\"caf\xe9\": 1}", "invalid_json", "byte 6 of the request is not valid UTF-8"),
        (&[b'['; 100_000], "invalid_json", "recursion limit"),
        (&vec![b' '; Request::MAX_BYTES + 1], "too_large", "limit of 1000000 bytes"),
    ];
    for (json, code, expected) in cases {
        let error = Request::from_json(json).unwrap_err();
        assert_eq!(error.code().name(), code);
        assert!(error.to_string().contains(expected), "{error}");
    }
}

#[test]
fn the_most_stops_fit_the_size_limit_and_keep_their_bits() {
    let mut random = fastrand::Rng::with_seed(1);
    let stops: Vec<[f64; 3]> = (0..wayfold::limits::MAX_STOPS)
        .map(|_| [(); 3].map(|()| (random.f64() - 0.5) * 1e4))
        .collect();
    let mut query = plain();
    query.via = stops.iter().copied().map(Place::from).collect();
    assert_eq!(with(&format!(r#""via": {stops:?}"#)), Ok(Request::from(query)));
}

#[test]
fn requests_inside_another_document_follow_the_same_rules() {
    let read = serde_json::from_str::<Vec<Request>>;
    assert_eq!(read(r#"[{"from": [1,0,1], "to": [9,0,9]}]"#).unwrap(), [Request::from(plain())]);
    assert!(read(r#"[{"form": [1,0,1]}]"#).unwrap_err().to_string().contains(r#"mean "from"?"#));
}
