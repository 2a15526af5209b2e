"""The promises that every rule system must keep, and the checks that hold it to them."""

from tiltyard.conformance.report import Conformance, Finding
from tiltyard.conformance.suite import check_system

__all__ = ["Conformance", "Finding", "check_system"]
