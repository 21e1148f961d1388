"""What is said when Ampersand itself fails on a document."""

import logging

from transforms.records.document import Failure


def describe_fault(error: BaseException) -> str:
    """What happened and whose fault it is. The traceback goes to the log, which --verbose shows."""
    logging.getLogger("ampersand").info("Ampersand failed on a document", exc_info=error)
    return (
        f"({type(error).__name__}: {error!s:.300}). This is a fault in Ampersand: "
        "please report it, "
        "with the traceback that --verbose shows."
    )


def internal_failure(error: BaseException) -> Failure:
    message = f"Ampersand failed on this document {describe_fault(error)}"
    return Failure("internal", f"{message} Add --retry_failed to try it again, as after an upgrade")
