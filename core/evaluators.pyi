# The public evaluators, one a line. `__init__.py` reads this list, and so do type checkers.
from .chapters.ch01_minimal.rules import run_harness
from .chapters.ch02_runtime.rules import run_boundary_harness
from .chapters.ch03_repository.rules import recover_task
from .chapters.ch04_principles.rules import evaluate_config_change
from .chapters.ch05_instructions.rules import assemble_instruction_packet
from .chapters.ch06_context.rules import build_context_packet
from .chapters.ch07_memory.rules import decide_memory_record
from .chapters.ch08_skills.rules import evaluate_skill_selection
from .chapters.ch11_tools.rules import assess_tool_invocation
from .chapters.ch12_sandbox.rules import assess_environment_access
from .chapters.ch13_retrieval.rules import assess_retrieval_evidence
from .chapters.ch14_approval.rules import assess_human_approval_route
from .chapters.ch17_evaluation.rules import assess_evaluation_spec
from .chapters.ch24_mcp.rules import assess_mcp_integration_admission
from .chapters.ch28_admission.rules import assess_minimal_harness_admission
from .chapters.ch37_boundaries.rules import assess_memory_skill_boundary
