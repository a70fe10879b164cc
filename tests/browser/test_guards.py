def test_a_missing_file_a_crash_and_a_broken_policy_are_each_noticed(laptop, problems):
    laptop.goto("/")
    laptop.route("**/crash/", lambda route: route.fulfill(status=500))

    for mistake, sign in [
        ("fetch('/static/missing.css')", "status of 404"),
        ("fetch('/crash/')", "status of 500"),
        ("document.body.setAttribute('style', 'color: red')", "Content Security Policy"),
    ]:
        with laptop.context.expect_console_message():
            laptop.evaluate(mistake)
        assert sign in problems.pop()
