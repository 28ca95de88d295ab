"""Serves a document with FastMCP: peer.py SPEC BASE_URL."""

import json
import sys

import httpx
from fastmcp import FastMCP

with open(sys.argv[1], encoding="utf-8") as spec:
    FastMCP.from_openapi(json.load(spec), client=httpx.AsyncClient(base_url=sys.argv[2])).run(show_banner=False)
