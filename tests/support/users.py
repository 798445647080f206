"""People who call the API, in this process or over HTTP."""

import json
import time
import uuid
from urllib.parse import quote

import jwt

from stet.entry.operations import OPERATIONS

PROJECT = "demo-stet"


def token_for(uid, **claims):
    """An unsigned ID token, as the Auth emulator issues them."""
    now = int(time.time())
    standard = {"iss": f"https://securetoken.google.com/{PROJECT}", "aud": PROJECT, "iat": now, "exp": now + 7200}
    return jwt.encode({**standard, "sub": uid, "firebase": {"sign_in_provider": "password"}, **claims}, None, "none")


class Refused(Exception):
    def __init__(self, response):
        self.response = response
        self.http_status = response.status_code
        error = response.json()["error"]
        self.status, self.message, self.details = error["status"], error["message"], error.get("details", {})
        self.reason = self.details.get("reason")
        super().__init__(f"{self.http_status} {self.reason}: {self.message}")


class User:
    """Calls operations by name over REST, as in `owner.getProfile(projectId=...)`. An error raises `Refused`."""

    def __init__(self, http, uid=None, *, admin=False, **claims):
        claims |= {"stetAdmin": True} if admin else {}
        self.http = http
        self.uid = uid or uuid.uuid4().hex
        self.claims = claims
        self.headers = {"Authorization": f"Bearer {token_for(self.uid, **claims)}"}
        self.bound = {}

    def using(self, http=None, **fields):
        """The same person, with some fields filled in wherever an operation's path has them."""
        user = User(http or self.http, self.uid, **self.claims)
        user.headers, user.bound = dict(self.headers), self.bound | fields
        return user

    def key(self, *scopes):
        """A program with a new key to this owner's project."""
        key = self.createKey(name="Service", scopes=scopes)
        program = User(self.http, f"key:{key['keyId']}")
        program.key_id, program.secret = key["keyId"], key["secret"]
        program.headers, program.bound = {"Authorization": f"Bearer {program.secret}"}, self.bound
        return program

    def request(self, operation, /, headers=None, **fields):
        route = OPERATIONS[operation]
        path = route.path.format_map(
            {name: quote(str(fields.pop(name, self.bound.get(name))), safe="") for name in route.path_fields}
        )
        content = {"params": fields} if route.method in ("GET", "DELETE") else {"content": json.dumps(fields)}
        headers = {"Content-Type": "application/json", **self.headers, **(headers or {})}
        return self.http.request(route.method, path, headers=headers, **content)

    def call(self, operation, /, **fields):
        """The same request in the callable's envelope."""
        path_fields = {name: self.bound[name] for name in OPERATIONS[operation].path_fields if name in self.bound}
        return self.http.post(
            "/", json={"data": {"operation": operation, **path_fields, **fields}}, headers=self.headers
        )

    def __getattr__(self, operation):
        if operation not in OPERATIONS:
            raise AttributeError(operation)

        def call(**fields):
            response = self.request(operation, **fields)
            if response.status_code != 200:
                raise Refused(response)
            return response.json()

        return call

    def refused(self, operation, /, **fields):
        """The error that an operation must end in."""
        response = self.request(operation, **fields)
        assert response.status_code != 200, response.text
        return Refused(response)

    def stream(self, operation, /, **fields):
        response = self.request(operation, headers={"Accept": "text/event-stream"}, **fields)
        if response.status_code != 200:
            raise Refused(response)
        return events_in(response)


def events_in(response):
    return [json.loads(line.removeprefix("data: ")) for line in response.text.split("\n\n") if line]
