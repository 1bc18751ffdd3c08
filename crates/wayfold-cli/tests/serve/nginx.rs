//! Two replicas behind real nginx, with the configuration that is shipped.

use std::fs::{self, File};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::process::Command;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::thread;
use std::time::{Duration, Instant};

use crate::client::{Client, PATIENCE};
use crate::replica::{CART, Folder, Process, QUERY, Replica, YARD, cost, wait_until};

const SHIPPED: &str = include_str!("../../../wayfold-server/nginx.conf");
const CLIENTS: usize = 4;

/// Clients that ask for a route round the cart, and put the cart back when told that it is gone.
#[derive(Default)]
struct Load {
    routes: AtomicUsize,
    restores: AtomicUsize,
    is_over: AtomicBool,
}

#[test]
fn no_wrong_route_is_given_when_a_replica_dies_under_load_and_comes_back() {
    // On a loopback address of its own, no other test can take the dead replica's port.
    let [_, a, b, c] = std::process::id().to_be_bytes();
    let host = Ipv4Addr::new(127, a | 0x40, b, c);
    let arguments = format!("yard.obj --no-state --host {host}");
    let mut replicas = vec![Replica::start(&arguments), Replica::start(&arguments)];
    let (_nginx, proxy, _folder) = start_nginx(host, &replicas);

    let digest = proxy.post("edit", CART).ok().digest();
    replicas.sort_by(|a, b| cost(a).total_cmp(&cost(b)));
    assert_eq!([cost(&replicas[0]), cost(&replicas[1])], [8.0, 12.0]);
    let load = Load::default();
    thread::scope(|scope| {
        for _ in 0..CLIENTS {
            scope.spawn(|| load.keep_asking(&proxy, &digest));
        }
        load.wait_for_routes();
        assert_eq!(load.restores.load(SeqCst), 0, "one map's requests went to both replicas");

        let owner = replicas.pop().unwrap();
        let (port, folder) = (owner.address.port(), owner.kill());
        wait_until("the other replica has the cart", || cost(&replicas[0]) == 12.0);
        load.wait_for_routes();

        replicas.push(folder.serve(&format!("{arguments} --port {port}")));
        wait_until("the new replica has the cart", || cost(&replicas[1]) == 12.0);
        load.wait_for_routes();
        load.is_over.store(true, SeqCst);
    });
    assert!(load.restores.load(SeqCst) >= 2);

    proxy.with("Host", "game.example").post("path", QUERY).refused(403, "foreign_host");
    proxy.send("PUT", "/v1/maps/yard", YARD).refused(403, "read_only");
    let mut large = proxy.with("Content-Length", "5000000").open("POST", "/v1/maps/yard/batch");
    large.read().refused(413, "too_large");
    replicas.clear();
    proxy.post("path", QUERY).refused(503, "no_replica");
}

#[test]
fn no_answer_alternates_between_replicas_and_none_is_lost_to_a_half_close() {
    let replicas = [Replica::start("yard.obj"), Replica::start("yard.obj")];
    let (_nginx, proxy, _folder) = start_nginx(Ipv4Addr::LOCALHOST, &replicas);
    proxy.post("edit", CART).ok();
    let maps = proxy.get("/v1/maps").ok().json();
    for _ in 0..20 {
        assert_eq!(proxy.get("/v1/maps").ok().json(), maps);
        let refusal = proxy.get("/v1/metrics").refused(404, "unknown_endpoint");
        assert!(refusal.text().contains("scrape each directly"));
        assert_eq!(proxy.post_and_half_close("path", QUERY).ok().json()["cost"], 12.0);
    }
}

#[test]
fn instances_are_spread_over_the_replicas_and_each_stays_on_its_own() {
    let replicas = [Replica::start("yard.obj"), Replica::start("yard.obj")];
    let (_nginx, proxy, _folder) = start_nginx(Ipv4Addr::LOCALHOST, &replicas);
    for number in 0..40 {
        assert_eq!(cost(&proxy.make(&format!("party-{number}"), CART)), 12.0);
    }
    assert!(replicas.iter().all(|it| !it.has_metric("wayfold_instances 0")));
}

impl Load {
    fn keep_asking(&self, proxy: &Client, digest: &str) {
        let (client, started) = (proxy.with("Wayfold-Digest", digest), Instant::now());
        let restore = format!(r#"{{"edits": [{{"reset": true}}, {CART}]}}"#);
        while !self.is_over.load(SeqCst) && started.elapsed() < PATIENCE {
            let response = client.post("path", QUERY);
            if response.status == 409 {
                self.restores.fetch_add(1, SeqCst);
                assert_eq!(proxy.post("edit", &restore).ok().digest(), digest);
            } else {
                assert_eq!(response.ok().json()["cost"], 12.0, "a route went through the cart");
                self.routes.fetch_add(1, SeqCst);
            }
            // Each request has a connection of its own, and ports must not run out.
            thread::sleep(Duration::from_millis(2));
        }
    }

    fn wait_for_routes(&self) {
        let goal = self.routes.load(SeqCst) + 200;
        wait_until("routes are given", || self.routes.load(SeqCst) >= goal);
    }
}

/// It is one process, of the test's own user, and writes only in its folder.
fn start_nginx(host: Ipv4Addr, replicas: &[Replica]) -> (Process, Client, Folder) {
    let (folder, address) =
        (Folder::new(), TcpListener::bind((host, 0)).unwrap().local_addr().unwrap());
    let mut site = SHIPPED.to_owned();
    for (port, ours) in [(8080, address), (8081, replicas[0].address), (8082, replicas[1].address)]
    {
        let shipped = format!("127.0.0.1:{port}");
        assert!(site.contains(&shipped));
        site = site.replace(&shipped, &ours.to_string());
    }
    let scratch = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"];
    let scratch = scratch.map(|it| format!("{it}_temp_path {it};")).join(" ");
    let main = "daemon off; master_process off; pid nginx.pid; events {}";
    folder.write("nginx.conf", format!("{main} http {{ access_log off; {scratch}\n{site} }}"));

    // Debian keeps it off the PATH of ordinary users.
    let program = if fs::exists("/usr/sbin/nginx").unwrap() { "/usr/sbin/nginx" } else { "nginx" };
    let mut nginx = Command::new(program)
        .args(["-e", "stderr", "-c", "nginx.conf", "-p"])
        .arg(folder.path(""))
        .stderr(File::create(folder.path("log")).unwrap())
        .spawn()
        .map(Process)
        .expect("this test needs nginx; on Debian or Ubuntu, run `sudo apt-get install nginx`");
    wait_until("nginx listens", || {
        assert!(nginx.0.try_wait().unwrap().is_none(), "{}", folder.log());
        TcpStream::connect(address).is_ok()
    });
    (nginx, Client::new(address), folder)
}
